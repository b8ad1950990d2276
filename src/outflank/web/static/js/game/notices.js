// What appears over the board: a notice that goes by itself, and the result.

import { button, chip, fill, h, iconButton } from "../dom.js";
import { COLORS, discs, manner, verdict } from "../words.js";
import { isPossible } from "./controls.js";
import { cellsAt, ownSide } from "./narration.js";

/** @import { Ending, Game } from "../types.js" */

const NOTICE_MS = 3200;

export class Notices {
  element = h("div", { class: "notices" });

  /**
   * @param {string} text
   * @param {"pass" | "refused"} kind
   * @param {"top" | "bottom"} edge
   */
  notify(text, kind, edge) {
    const notice = h("p", { class: `notice ${kind} ${edge}` }, text);
    fill(this.element, notice);
    setTimeout(() => notice.remove(), NOTICE_MS);
  }

  /**
   * @param {Game} game
   * @param {Ending} ending
   * @param {(command: import("./controls.js").Command) => void} onCommand
   */
  showResult(game, ending, onCommand) {
    const cells = cellsAt(game, game.plies.length);
    const [black, white] = COLORS.map((color) => {
      const count = chip(color);
      count.append(String(discs(cells, color)));
      return count;
    });
    /** @type {(label: string, command: "review" | "rematch" | "new", kind: string) => HTMLElement | false} */
    const choice = (label, command, kind) =>
      isPossible(game, command) && button(label, () => onCommand(command), { kind });
    const card = h(
      "section",
      { class: "result", "aria-label": "Result" },
      iconButton("close", "Show the board", () => this.clear()),
      h("h2", {}, verdict(ending, ownSide(game))),
      h("p", {}, manner(ending)),
      h("div", { class: "final" }, black, "–", white),
      h(
        "div",
        { class: "choices" },
        choice("Review this game", "review", "wide"),
        choice("Rematch", "rematch", "primary"),
        choice("New game", "new", ""),
      ),
    );
    fill(this.element, card);
  }

  /** @param {string} [selector] What to take away, if not everything. */
  clear(selector = "*") {
    this.element.querySelector(`:scope > :is(${selector})`)?.remove();
  }
}
