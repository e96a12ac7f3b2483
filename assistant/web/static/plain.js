// The page of a game that brings none: its board, and a button for each thing that may be said.

import { h, lead, mainMoves } from "./parts.js";
import { standings } from "./table.js";

export const play = (table) => [
  [...table.board.details, ...table.board.spotlight].map(lead),
  h("div", { class: "stack" }, mainMoves(table)),
  standings(table),
];
