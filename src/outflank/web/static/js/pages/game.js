// The page of one game, and the way to it from the bare address.

import { Api, Unreachable } from "../api.js";
import { usualGame } from "../dialogs/new-game.js";
import { fill, h } from "../dom.js";
import { Table } from "../game/table.js";
import { showMessage } from "../message.js";

/** @import { Game, GameList } from "../types.js" */

/**
 * Goes on with the latest game or, if that is over or only an invitation, starts another.
 * @type {import("../main.js").Page}
 */
export async function homePage(app, _root, _path, signal) {
  /** @type {GameList} */
  const { games } = await app.api.request("GET", "/games?limit=1&blank=true", undefined, signal);
  const [latest] = games;
  /** @type {{ id: string }} */
  const { id } =
    latest && !latest.ending && (latest.moves || !latest.invited)
      ? latest
      : await app.api.request("POST", "/games", usualGame(app.server), signal);
  location.replace(`#/game/${id}`);
}

/** @type {import("../main.js").Page} */
export async function gamePage(app, root, [id = "", token], signal) {
  if (!/^\w+$/.test(id) || !/^[\w-]*$/.test(token ?? "")) {
    throw new Error("this link is not complete: ask for it again");
  }
  const api = token ? new Api(token) : app.api;
  const table = new Table(app, api, signal);
  api.follow(`/games/${id}/live`, signal, {
    /** @param {Game} game */
    message(game) {
      if (!table.element.isConnected) fill(root, table.element);
      table.receive(game);
    },
    lost() {
      if (table.element.isConnected) table.loseConnection();
      else showMessage(root, "Connecting", new Unreachable());
    },
    refused(cause) {
      const home = h("a", { class: "button primary", href: "#/" }, "Go to Play");
      showMessage(root, "This game cannot be opened", cause, app.server.owner && home);
    },
  });
}
