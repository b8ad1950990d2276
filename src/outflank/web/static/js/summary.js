// A game in a list: its picture, its players and how it stands.

import { thumbnail } from "./board.js";
import { chip, h } from "./dom.js";
import { COLORS, capital, discs, manner, verdict } from "./words.js";

/**
 * @param {import("./types.js").Summary} game
 * @param {import("./types.js").Color | null} viewer
 * @param {string} when
 */
export function describe(game, viewer, when) {
  const { cells, ending } = game;
  const players = COLORS.map((color) =>
    h(
      "span",
      { class: `side ${ending?.winner === color ? "winner" : ""}` },
      chip(color),
      h("bdi", {}, game[color] || capital(color)),
      h("span", { class: "count" }, ` ${discs(cells, color)} `),
    ),
  );
  const state = ending
    ? `${verdict(ending, viewer)} ${manner(ending)}`.trim()
    : `At move ${game.moves + 1}`;
  const facts = h(
    "span",
    { class: "facts" },
    h("strong", { class: ending ? "" : "open" }, state),
    " ",
    h("span", {}, [game.event, when].filter(Boolean).join(" · ")),
  );
  return [thumbnail(cells), h("span", { class: "sides" }, ...players), facts];
}
