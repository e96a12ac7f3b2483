// The page of a game that brings none: its board, and a button for each thing that may be said.

import { h, row, saying } from "/parts.js";

export const play = ({ board, hints }) => [[...board.details, ...board.spotlight].map((line) => h("p", { class: "detail" }, line)), row(hints.map((hint) => saying(hint)))];
