// Buttons and arrow keys that go back and forth along some moves.

import { enable, fill, h, iconButton, isSpokenFor } from "../dom.js";

export class Stepper {
  #at = 0;
  #length = 0;
  #label = h("span", { role: "status" });
  #buttons;

  /**
   * @param {AbortSignal} signal Gives the keys back.
   * @param {(at: number) => void} onGo Called with how many of the moves to show.
   */
  constructor(signal, onGo) {
    /** @param {number} by */
    const go = (by) => {
      const to = Math.min(Math.max(this.#at + by, 0), this.#length);
      if (to !== this.#at && !this.element.hidden) onGo(to);
    };
    this.#buttons = [
      iconButton("first", "To the start", () => go(-Infinity)),
      iconButton("previous", "Previous move", () => go(-1)),
      iconButton("next", "Next move", () => go(1)),
      iconButton("last", "To the end", () => go(Infinity)),
    ];
    const [first, previous, next, last] = this.#buttons;
    this.element = h("div", { class: "stepper" }, first, previous, this.#label, next, last);
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && !(event.altKey || event.metaKey || isSpokenFor(event))) go(by);
    };
    addEventListener("keydown", press, { signal });
  }

  /**
   * @param {number} at
   * @param {number} length
   * @param {import("../dom.js").Child[]} label
   */
  show(at, length, ...label) {
    [this.#at, this.#length] = [at, length];
    for (const [index, button] of this.#buttons.entries()) {
      enable(button, index < 2 ? at > 0 : at < length);
    }
    fill(this.#label, ...label);
  }
}
