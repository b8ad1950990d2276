// Games from elsewhere: typed, pasted, dropped or picked. The server reads every format.

import { FULL_SIZE, sizeOf } from "../board.js";
import { button, h } from "../dom.js";
import { doubtNotes } from "../doubts.js";
import { toast } from "../feedback.js";
import { field, fileButton, form, submitButton, textBox } from "../fields.js";
import { isForDialogOrField } from "../keys.js";
import { t } from "../language.js";
import { summarise } from "../listing.js";
import { dateText, sentence, sentences, unreadableText } from "../words.js";
import { closeDialogs, footer, openDialogView } from "./dialog.js";

/** @import { App } from "../main.js" */
/** @import { Preview, SavedSummary, Summary } from "../types.js" */
/** @import { View } from "../view.js" */
/** @typedef {{ content: Blob, reading: import("../doubts.js").Reading }} Upload */

/** @param {App} app */
export function acceptPasteAndDrop(app) {
  /** @param {DataTransfer | null} data */
  const take = (data) => {
    if (!data) return;
    const text = data.getData("text/plain");
    if (data.files.length > 1) toast(t("One file at a time, please, or a zip of them."), "error");
    else if (data.files.length || text.trim()) showImport(app, data.files[0] ?? text);
  };
  const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("paste", (event) => isForDialogOrField(event) || take(event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (isForDialogOrField(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
  // Otherwise a slip of the mouse on the page's own links would be taken for a game.
  addEventListener("dragstart", (event) => event.preventDefault());
}

/**
 * Asks for a game, unless it is given one. Of several games, it asks which.
 * @param {App} app
 * @param {File | string} [given] Text stays in the box, to be mended if it is refused.
 */
export function showImport({ api }, given) {
  closeDialogs(".import");
  /** @type {{ text: string, found: (Preview & Upload) | null }} */
  const state = { text: typeof given === "string" ? given : "", found: null };
  const view = openDialogView(t("Import a game"), "import", state, (view) => {
    const { text, found } = view.state;
    return found ? whichGame(view, found) : [view.failure("import"), entryForm(view, text)];
  });
  if (given) take(given);

  /** @param {File | string} source */
  function take(source) {
    if (source instanceof File) read({ content: source, reading: {} }, [], true);
    else read({ content: new Blob([source]), reading: { encoding: "utf-8" } }, [], true);
  }

  /**
   * @param {Upload} upload
   * @param {Summary[]} earlier The games on the pages so far.
   * @param {boolean} [mayOpen] Whether a lone game that raises no question opens at once.
   */
  function read(upload, earlier, mayOpen) {
    view.run("import", async (signal) => {
      /** @type {Preview} */
      const page = await post("preview", upload, { offset: String(earlier.length) }, signal);
      const { games, unreadable, doubts } = page;
      if (mayOpen && games.length === 1 && !unreadable && !doubts.some(({ option }) => option)) {
        await open(upload, 0, signal);
        if (doubts.length) toast(sentences(...doubts.map(({ text }) => sentence(text))));
      } else view.set({ found: { ...page, ...upload, games: [...earlier, ...games] } });
    });
  }

  /**
   * @param {Upload} upload
   * @param {number} index
   * @param {AbortSignal} signal
   */
  async function open(upload, index, signal) {
    /** @type {SavedSummary} */
    const { id, cells } = await post("games", upload, { index: String(index) }, signal);
    const isStudying = /^#\/(analysis|review|study|studies)\b/.test(location.hash);
    closeDialogs();
    location.hash = `#/${isStudying && sizeOf(cells) === FULL_SIZE ? "review" : "game"}/${id}`;
  }

  /** @type {<T>(path: string, upload: Upload, query: Record<string, string>, signal: AbortSignal) => Promise<T>} */
  function post(path, { content, reading }, query, signal) {
    const options = new URLSearchParams({ ...reading, ...query });
    return api.request("POST", `/uploads/${path}?${options}`, content, signal);
  }

  /**
   * @param {View<typeof state>} view
   * @param {string} text
   */
  function entryForm(view, text) {
    const attributes = { rows: 6, required: true, spellcheck: "false", placeholder: "f5d6c3d3c4…" };
    const box = textBox("textarea", text, (text) => view.set({ text }), attributes);
    return form(
      () => take(text),
      field(t("Paste the moves, a position, or GGF, SGF, PGN or JSON"), box),
      h("p", {}, t("Files may also be WTHOR or zip. You can paste or drop a game on any page.")),
      footer(...fileButton(t("Choose a file"), ([file]) => take(file)), submitButton(t("Open"))),
    );
  }

  /**
   * @param {View<typeof state>} view
   * @param {Preview & Upload} found
   */
  function whichGame(view, { games, more, unreadable, problems, doubts, content, reading }) {
    const upload = { content, reading };
    const notes = doubtNotes(doubts, reading, (reading) => read({ content, reading }, []));
    const rows = games.map((game, index) => {
      const click = () => view.run("open", (signal) => open(upload, index, signal));
      const attributes = { type: "button", class: "summary", click };
      return h("li", {}, h("button", attributes, ...summarise(game, null, dateText(game.date))));
    });
    const trouble = h(
      "div",
      { class: "advice" },
      h("strong", {}, unreadableText(unreadable)),
      ...problems.map((problem) => h("p", {}, sentence(problem))),
    );
    return [
      h("p", {}, t("Which game?")),
      view.failure("open"),
      notes.length > 0 && h("div", { class: "advice doubts" }, ...notes),
      unreadable > 0 && trouble,
      h("ul", { class: "game-list" }, ...rows),
      view.failure("import") ?? (more && button(t("Show more"), () => read(upload, games))),
    ];
  }
}
