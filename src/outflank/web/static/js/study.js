// The frame of a page that sets a board beside some words.

import { fill, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * On a phone `above` comes before the board, and `below` after it.
 * @param {HTMLElement} root
 * @param {import("./board.js").Board} board
 * @param {Child[]} above
 * @param {Child[]} below
 */
export function layOut(root, board, above, below) {
  root.className = "spread study";
  fill(
    root,
    h("div", { class: "above" }, ...above),
    h("div", { class: "stage" }, board.element),
    h("div", { class: "below" }, ...below),
  );
  scrollTo(0, 0);
}
