// Players, songs and sheets, sound and clock, house rules, printing, and earlier games.

import { button, capital, h, order, post, redraw, row, saying, stepper, toast } from "./parts.js";

const LARGEST_UPLOAD = 60e6;
const CHOICES = { liability_once_per: ["target", "attacker"], genre: ["noir", "fantasy", "western", "space"] };
const form = { game: null, players: "", rules: {}, guided: false };

const field = (label, control) => h("label", {}, label, control);
const option = (value, label = value, selected = false) => h("option", { value, selected }, label);

function newGame(table, options) {
  const game = options.games.find(({ name }) => name === form.game) ?? options.games[0];
  const rules = (form.rules[game.name] ??= { ...game.rules });
  const rule = ([name, value]) => {
    const label = capital(name.replaceAll("_", " "));
    if (typeof value === "boolean") return field(label, h("input", { type: "checkbox", checked: value, onchange: (event) => (rules[name] = event.target.checked) }));
    return CHOICES[name] && field(label, h("select", { onchange: (event) => (rules[name] = event.target.value) }, CHOICES[name].map((each) => option(each, each, each === value))));
  };
  const start = (quick) => async () => {
    const players = form.players.split(",").map((name) => name.trim()).filter(Boolean);
    if (table.seats.length && table.state.waiting.for !== "nothing" && !confirm("Start a new game? This one is kept.")) return;
    if (await order({ start: { game: game.name, players, house_rules: rules, ready_made: quick, guided: form.guided } })) scrollTo(0, 0);
  };
  return [
    h("h2", {}, "New game"),
    row(options.games.map(({ name, title }) => button(title, () => ((form.game = name), redraw()), { "aria-pressed": name === game.name }))),
    field("Players, in seating order", h("input", { value: form.players, placeholder: "Ana, Ben, Cleo", oninput: (event) => (form.players = event.target.value) })),
    Object.entries(rules).map(rule),
    field("Teach us as we play", h("input", { type: "checkbox", checked: form.guided, onchange: (event) => (form.guided = event.target.checked) })),
    row(button("Start", start(false), { class: "main" }), game.ready_made && button("Start with ready-made characters", start(true))),
  ];
}

function player({ name }, table, options) {
  const choose = (what, current, files) =>
    field(
      `${name}'s ${what}`,
      h(
        "select",
        { onchange: async ({ target }) => (await order(target.value ? { [what]: { player: name, song: target.value } } : { say: `${name} plays from paper` }), redraw()) },
        h("option", { selected: true, disabled: true }, current),
        what === "sheet" && option("", "Paper"),
        files.map(({ file, title }) => option(file, title)),
      ),
    );
  const scores = [...options.characters, ...options.files.filter(({ score }) => score)];
  return [choose("song", options.songs[name] ?? "None", options.files), table.state.sheets && choose("sheet", table.state.sheets[name] ?? "Paper", scores)];
}

async function upload({ target }) {
  for (const file of target.files) {
    if (file.size > LARGEST_UPLOAD) return toast(`${file.name} is too large. The limit is 60 MB.`);
    if (!(await post(`api/songs?name=${encodeURIComponent(file.name)}`, file))) return;
  }
  redraw();
}

function sound(table) {
  const volume = (label, of, [down, up]) => stepper(label, table.volume[of], 1, 10, (value) => order({ say: value > table.volume[of] ? up : down }));
  return [
    h("h2", {}, "Sound and clock"),
    volume("Music", "music", ["softer", "louder"]),
    volume("Voice", "voice", ["speak softer", "speak up"]),
    row(saying("play the music"), saying("stop the music")),
    row(saying("full clock"), saying("short clock"), saying("no clock")),
    row(saying("pause the clock", "Pause"), saying("resume the clock", "Resume"), saying("two more minutes")),
  ];
}

const earlier = ({ id, game, began, players }, options) =>
  h(
    "div",
    { class: "line" },
    h("span", {}, players.join(", "), h("br"), h("small", { class: "dim" }, `${options.games.find(({ name }) => name === game)?.title}, ${began.slice(0, 10)}`)),
    h("a", { href: `games/${id}`, "aria-label": `Case file of game ${id}` }, "File"),
    button("Open", () => order({ open: { number: id } }), { "aria-label": `Open game ${id}` }),
  );

let known;
export function setUp(table) {
  const build = (options) => [
    table.seats.length > 0 && [h("h2", {}, "Songs and sheets"), table.seats.map((seat) => player(seat, table, options))],
    table.seats.length === 0 && newGame(table, options),
    field("Add songs or scores, up to 60 MB each", h("input", { type: "file", multiple: true, onchange: upload })),
    row(h("a", { href: "print/characters" }, "Print character sheets"), h("a", { href: "print/reference" }, "Print what to say")),
    table.seats.length > 0 && [sound(table), newGame(table, options)],
    options.earlier.length > 0 && [h("h2", {}, "Earlier games"), options.earlier.map((game) => earlier(game, options))],
  ];
  const page = h("div", {}, known && build(known));
  fetch("api/options").then(async (response) => {
    const options = await response.json();
    if (JSON.stringify(options) !== JSON.stringify(known)) page.replaceChildren(h("div", {}, build((known = options))));
  });
  return page;
}
