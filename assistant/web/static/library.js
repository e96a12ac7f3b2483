// Choosing a song or a sheet: from the table's library, from this phone, or from its camera.

import { failed, remote, request, upload } from "./link.js";
import { closeDialog, h, hint, once, redraw, showDialog, tile } from "./parts.js";

let uploads = 0;

/** `use` takes a file of the library, and gives the reason if it will not do. */
function pick(title, kind, use, sources, others = []) {
  const fetchFiles = remote();
  let [words, busy, trouble, largest] = ["", null, "", Infinity];

  function report(doing, complaint = "") {
    [busy, trouble] = [doing, complaint];
    redraw();
  }

  async function choose(entry) {
    report({ what: kind === "sheet" ? `Reading ${entry.title}…` : "One moment…" });
    const complaint = await use(entry);
    report(null, complaint || "");
    if (!complaint) closeDialog();
  }

  async function add({ target }) {
    const [files, complaints] = [[...target.files], []];
    let added;
    target.value = "";
    for (const file of files) {
      const progress = (share) =>
        report(share < 1 ? { what: `Sending ${file.name}…`, share } : { what: `Checking ${file.name}…` });
      progress(0);
      added =
        file.size > largest
          ? { status: "refused", said: `${file.name} is too large. The limit is ${largest / 1e6} MB.` }
          : await upload(file, progress);
      if (failed(added)) complaints.push(added.said);
    }
    uploads += 1;
    if (files.length === 1 && !complaints.length)
      return choose({ file: added.file, title: files[0].name.replace(/\.\w+$/, "") });
    report(null, complaints.join(" "));
  }

  const source = ([label, about, attributes]) =>
    h(
      "label",
      { class: "tile" },
      h("strong", {}, label),
      h("small", {}, about),
      h("input", { type: "file", class: "unseen", onchange: add, ...attributes }),
    );
  const entry = (each) =>
    h(
      "li",
      { key: each.file ?? "none" },
      tile(
        each.title,
        each.about,
        once(() => choose(each)),
      ),
    );

  showDialog(title, () => {
    const found = fetchFiles(`library?kind=${kind}&find=${encodeURIComponent(words)}`, uploads);
    largest = found?.largest ?? largest;
    if (busy)
      return h(
        "div",
        { role: "status" },
        h("p", { class: "words" }, busy.what),
        h("progress", { key: busy.what, "aria-label": busy.what, ...(busy.share >= 0 && { value: busy.share }) }),
      );
    return [
      trouble && h("p", { class: "objection", role: "alert" }, trouble),
      h("div", { class: "pair" }, sources.map(source)),
      (words || found?.more) &&
        h("input", {
          type: "search",
          "aria-label": "Search the library",
          placeholder: "Search the library",
          value: words,
          oninput: ({ target }) => ((words = target.value), redraw()),
        }),
      h("ul", { class: "list" }, [...(words ? [] : others), ...(found?.files ?? [])].map(entry)),
      words && found?.files?.length === 0 && hint("Nothing here has that name."),
    ];
  });
}

/** `then` takes the song, and says whether all went well. */
export function pickSong(player, then) {
  const use = async (song) => !(await then(song)) && "That song was not taken.";
  pick(`${player}'s song`, "song", use, [["Add from this phone", "One song, or several", { multiple: true }]]);
}

/** The table reads the sheet at once, and with `give` puts it in the player's hands. */
export function pickSheet(player, { give = false, then }) {
  async function use({ file }) {
    const answer = await request("sheet", { file, player: give ? player : null });
    if (failed(answer)) return answer.said;
    then?.({ file, title: answer.title });
  }
  const sources = [
    ["Photograph a page", "Flat, whole and in good light", { accept: "image/*", capture: "environment" }],
    ["Add a file", "A picture, PDF, MusicXML, ABC or MIDI", {}],
  ];
  pick(`${player}'s sheet`, "sheet", use, sources, [
    { file: null, title: "On paper", about: "Only you know what is on it" },
  ]);
}
