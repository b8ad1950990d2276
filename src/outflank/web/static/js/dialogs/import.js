// Games from elsewhere: typed, pasted, dropped or picked. The server reads every format.

import { button, h } from "../dom.js";
import { report, toast } from "../feedback.js";
import { field, fileButton, form, submitButton } from "../fields.js";
import { isSpokenFor } from "../keys.js";
import { summarise } from "../listing.js";
import { counted, sentence } from "../words.js";
import { footer, openDialog } from "./dialog.js";

/** @import { App } from "../main.js" */
/** @import { Preview, SavedSummary } from "../types.js" */

/** @param {App} app */
export function acceptPasteAndDrop(app) {
  /** @param {DataTransfer | null} data */
  const take = (data) => {
    if (!data) return;
    const text = data.getData("text/plain");
    if (data.files.length > 1) toast("One file at a time, please, or a zip of them.", "error");
    else if (data.files.length || text.trim()) {
      read(app, data.files[0] ?? new Blob([text])).catch(report);
    }
  };
  const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("paste", (event) => isSpokenFor(event) || take(event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (isSpokenFor(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
  // Otherwise a slip of the mouse on the page's own links would be taken for a game.
  addEventListener("dragstart", (event) => event.preventDefault());
}

/** @param {App} app */
export function showImport(app) {
  const text = h("textarea", {
    rows: 6,
    required: true,
    spellcheck: "false",
    placeholder: "f5d6c3d3c4…",
  });
  const content = form(
    () => read(app, new Blob([text.value])).catch(report),
    field("Paste the moves, a position, or GGF, SGF, PGN or JSON", text),
    h("p", {}, "Files may also be WTHOR or zip. You can paste or drop a game on any page."),
    footer(
      ...fileButton("Choose a file", ([file]) => read(app, file).catch(report)),
      submitButton("Open"),
    ),
  );
  openDialog("Import a game", "", content);
}

/**
 * Opens the game in a file or, if there are several, asks which.
 * @param {App} app
 * @param {Blob} content
 */
async function read({ api }, content) {
  /** @type {(offset: number) => Promise<Preview>} */
  const preview = (offset) => api.request("POST", `/uploads/preview?offset=${offset}`, content);
  /** @param {number} index */
  const open = async (index) => {
    /** @type {SavedSummary} */
    const { id } = await api.request("POST", `/uploads/games?index=${index}`, content);
    const isStudying = /^#\/(analysis|review)\b/.test(location.hash);
    location.hash = `#/${isStudying ? "review" : "game"}/${id}`;
  };
  const first = await preview(0);
  if (first.games.length === 1 && !first.unreadable) return open(0);

  const list = h("ul", { class: "game-list" });
  const problems = h("div", { class: "advice" });
  const more = button("Show more", () => preview(list.childElementCount).then(add).catch(report));
  /** @param {Preview} page */
  const add = (page) => {
    for (const game of page.games) {
      const index = list.childElementCount;
      const attributes = {
        type: "button",
        class: "summary",
        click: () => open(index).catch(report),
      };
      list.append(h("li", {}, h("button", attributes, ...summarise(game, null, game.date))));
    }
    more.hidden = !page.more;
    problems.hidden = !page.unreadable;
    problems.replaceChildren(
      h("strong", {}, `${counted(page.unreadable, "game")} could not be read.`),
      ...page.problems.map((problem) => h("p", {}, sentence(problem))),
    );
  };
  add(first);
  openDialog("Which game?", "wide", problems, list, more);
}
