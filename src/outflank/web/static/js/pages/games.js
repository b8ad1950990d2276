// "My games": every saved game, to reopen, export or delete.

import { confirm } from "../dialogs/dialog.js";
import { showExport } from "../dialogs/export.js";
import { showImport } from "../dialogs/import.js";
import { showNewGame } from "../dialogs/new-game.js";
import { button, fill, h, iconButton } from "../dom.js";
import { announce, report } from "../feedback.js";
import { summarise } from "../listing.js";
import { COLORS, capital, other, sentence } from "../words.js";

/** @import { Color, GameList, SavedSummary } from "../types.js" */

const PAGE = 30;

/** @type {import("../main.js").Page} */
export async function gamesPage(app, root, _path, signal) {
  const list = h("ul", { class: "game-list" });
  const title = h("h1", { tabindex: -1 }, "My games");
  const empty = h("p", { class: "empty" }, "No games yet. Each is saved here as you play it.");
  const more = button("Show more", () => load().catch(report));

  async function load() {
    const path = `/games?limit=${PAGE}&offset=${list.childElementCount}`;
    /** @type {GameList} */
    const { games, problems } = await app.api.request("GET", path, undefined, signal);
    list.append(...games.map(row));
    list.append(...problems.map((problem) => h("li", { class: "problem" }, sentence(problem))));
    more.hidden = games.length + problems.length < PAGE;
  }

  /** @param {SavedSummary} game */
  function row(game) {
    const viewer = ownSide(game);
    const [black, white] = COLORS.map((color) => {
      if (game[color]) return game[color];
      return color === viewer ? "You" : color === game.invited ? "Friend" : capital(color);
    });
    const when = new Date(1000 * game.updated).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const remove = async () => {
      const text = `${black} against ${white} will be gone for good.`;
      if (!(await confirm("Delete this game?", text, "Delete"))) return;
      await app.api.request("DELETE", `/games/${game.id}`);
      item.remove();
      title.focus();
      announce("Game deleted.");
    };
    const summary = summarise({ ...game, black, white }, viewer, game.event ? game.date : when);
    const item = h(
      "li",
      {},
      h("a", { class: "summary", href: `#/game/${game.id}` }, ...summary),
      iconButton("download", "Export", () => showExport(app.api, game.id)),
      iconButton("trash", "Delete", () => remove().catch(report)),
    );
    return item;
  }

  await load();
  document.title = "My games · Outflank";
  root.className = "list-page";
  const tools = [
    button("Import", () => showImport(app), { symbol: "upload" }),
    button("New game", () => showNewGame(app), { symbol: "plus", kind: "primary" }),
  ];
  fill(root, h("div", { class: "list-head" }, title, ...tools), list, empty, more);
}

/**
 * The one side that the owner played, if there is just one.
 * @param {SavedSummary} game
 * @returns {Color | null}
 */
function ownSide(game) {
  if (game.invited) return other(game.invited);
  const human = COLORS.filter((color) => game.players[color] === "human");
  return human.length === 1 ? human[0] : null;
}
