// A line of play on a board, to watch or to step through.

import { chip, h } from "../dom.js";
import { Stepper } from "../stepper.js";
import { score } from "../words.js";

/** @import { Board, BoardState } from "../board.js" */
/** @import { Ply } from "../types.js" */

const MOVE_MS = 1100;

export class Replay {
  #board;
  #stepper;
  /** @type {BoardState} */
  #start = { cells: "" };
  /** @type {Ply[]} */
  #plies = [];
  #timer = 0;

  /**
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(board, signal) {
    this.#board = board;
    this.#stepper = new Stepper(board, signal, (at) => this.#show(at, false));
    this.element = this.#stepper.element;
    this.clear();
    signal.addEventListener("abort", () => this.clear());
  }

  /**
   * @param {BoardState} start
   * @param {Ply[]} plies
   * @param {{ at: number, running?: boolean }} options It runs until the user takes over.
   */
  load(start, plies, { at, running = false }) {
    [this.#start, this.#plies] = [start, plies];
    this.element.hidden = false;
    this.#show(at, running);
  }

  /** Leaves the board to others. */
  clear() {
    clearTimeout(this.#timer);
    this.element.hidden = true;
  }

  /**
   * @param {number} at
   * @param {boolean} running
   */
  #show(at, running) {
    clearTimeout(this.#timer);
    const ply = at ? this.#plies[at - 1] : null;
    const state = ply
      ? { cells: ply.cells, last: ply.move === "pass" ? null : ply.move }
      : this.#start;
    this.#board.set(state);
    const name = ply && h("span", { class: "unseen" }, ply.color);
    const move = h("strong", {}, ply && chip(ply.color), name, ply ? ` ${ply.move}` : "Start");
    this.#stepper.show(at, this.#plies.length, move, ` ${score(state.cells, "black")}`);
    if (running && at < this.#plies.length) {
      this.#timer = setTimeout(() => this.#show(at + 1, true), MOVE_MS);
    }
  }
}
