// The links to a game with a friend, and giving one's name in it.

import { button, h } from "../dom.js";
import { copy, report } from "../feedback.js";
import { field, form, submitButton } from "../fields.js";
import { recall, remember } from "../settings.js";
import { capital, counted } from "../words.js";
import { footer, openDialog } from "./dialog.js";

/** @import { Game, ServerInfo } from "../types.js" */

const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

/**
 * @param {ServerInfo} server
 * @param {Game} game
 */
export function showInvitation(server, { id, invitation }) {
  if (!invitation) return;
  const { color, seat_token, watch_token, watchers } = invitation;
  const address = new URL(location.href);
  // Any other name has just brought this browser here, so it will bring a friend's too.
  if (server.public_host && THIS_MACHINE.includes(address.hostname)) {
    address.hostname = server.public_host;
  }
  /** @type {(label: string, token: string, kind: string) => HTMLElement} */
  const link = (label, token, kind) => {
    const value = new URL(`#/game/${id}/${token}`, address).href;
    /** @type {HTMLInputElement} */
    const input = h("input", { readonly: true, value, focus: () => input.select() });
    const take = button("Copy", () => copy(value, "Link"), { symbol: "copy", kind });
    take.autofocus = kind === "primary";
    return h("div", { class: "link" }, field(label, input), take);
  };
  const warning = h(
    "p",
    { class: "advice" },
    "These links work only on this computer. For a friend on another device, stop Outflank and ",
    "start it with ",
    h("code", {}, "outflank serve --host 0.0.0.0"),
    ". This game will be waiting.",
  );
  const watching = watchers ? ` (${counted(watchers, "watcher")} now)` : "";
  openDialog(
    seat_token ? "Invite a friend" : "Invite others to watch",
    "invitation",
    seat_token && link(`Link to play ${capital(color)}`, seat_token, "primary"),
    link(`Link to watch${watching}`, watch_token, ""),
    server.owner && !server.public_host && warning,
  );
}

/**
 * @param {import("../api.js").Api} api
 * @param {Game} game
 */
export function showName(api, game) {
  const name = h("input", { maxlength: 40, placeholder: "Optional", value: recall("name") });
  const join = async () => {
    await api.request("PUT", `/games/${game.id}/name`, { name: name.value.trim() || "Guest" });
    remember("name", name.value);
    dialog.close();
  };
  const content = form(
    () => join().catch(report),
    field("Your name", name),
    footer(submitButton("Play")),
  );
  const dialog = openDialog(`You play ${capital(game.yours[0])}`, "narrow", content);
}
