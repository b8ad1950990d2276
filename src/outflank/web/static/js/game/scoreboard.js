// The two players: their names, discs and clocks, and whose turn it is.

import { h } from "../dom.js";
import { COLORS, capital, discs } from "../words.js";
import { nameOf } from "./narration.js";

/** @import { Color, Game, ServerInfo } from "../types.js" */

const LOW_SECONDS = 20;

export class Scoreboard {
  #cards = { black: card("black"), white: card("white") };
  #server;
  #timer = 0;

  /**
   * @param {ServerInfo} server
   * @param {AbortSignal} signal
   */
  constructor(server, signal) {
    this.#server = server;
    const cards = COLORS.map((color) => this.#cards[color].element);
    this.element = h("section", { class: "scoreboard", "aria-label": "Players" }, ...cards);
    signal.addEventListener("abort", () => this.stopClocks());
  }

  /**
   * @param {Game} game
   * @param {string} cells Of the position on show.
   */
  show(game, cells) {
    for (const color of COLORS) {
      const { element, count, name, note } = this.#cards[color];
      const { spec, present } = game.players[color];
      const level = this.#server.levels.find((level) => level.spec === spec);
      count.textContent = String(discs(cells, color));
      name.textContent = level ? spec.replace("level:", "Level ") : nameOf(game, color);
      note.textContent = level?.name ?? (name.textContent === capital(color) ? "" : capital(color));
      if (present === false) note.textContent = game.invitation?.accepted ? "Away" : "Not here yet";
      element.classList.toggle("to-move", !game.ending && game.turn === color);
      element.classList.toggle("winner", game.ending?.winner === color);
    }
  }

  /**
   * Counts down from what the server has just said. Only the server ends a game on time.
   * @param {Game} game
   */
  setClocks(game) {
    this.stopClocks();
    const received = performance.now();
    const tick = () => {
      for (const color of COLORS) {
        const { clock } = this.#cards[color];
        const running = Boolean(game.clock?.running) && color === game.turn;
        const spent = running ? (performance.now() - received) / 1000 : 0;
        const left = Math.max((game.players[color].seconds ?? 0) - spent, 0);
        clock.hidden = !game.clock;
        clock.textContent = clockText(left);
        clock.classList.toggle("running", running);
        clock.classList.toggle("low", left < LOW_SECONDS);
      }
    };
    tick();
    this.element.classList.toggle("timed", Boolean(game.clock));
    if (game.clock?.running) this.#timer = setInterval(tick, 100);
  }

  stopClocks() {
    clearInterval(this.#timer);
  }
}

/** @param {Color} color */
function card(color) {
  const count = h("span", { class: "count" });
  const name = h("bdi", { class: "name" });
  const note = h("span", { class: "note" });
  const clock = h("span", { class: "clock", role: "timer" });
  const disc = h(
    "span",
    { class: `chip ${color}` },
    count,
    h("span", { class: "unseen" }, " discs"),
  );
  const attributes = { class: `player ${color}`, role: "group", "aria-label": capital(color) };
  const element = h("div", attributes, disc, name, note, clock);
  return { element, count, name, note, clock };
}

/**
 * Minutes and seconds, with tenths once they matter.
 * @param {number} seconds
 */
function clockText(seconds) {
  const whole = Math.floor(seconds);
  const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${text}.${Math.floor(10 * seconds) % 10}` : text;
}
