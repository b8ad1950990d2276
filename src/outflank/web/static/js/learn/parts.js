// What lessons, puzzles and the history page have in common.

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";

/** @import { Child } from "../dom.js" */

/**
 * A page's title, with the way back to the list of all there is to learn.
 * @param {string} title
 * @param {Child} [aside]
 */
export function heading(title, aside) {
  document.title = `${title} · Outflank`;
  const back = { class: "icon-button", href: "#/learn", "aria-label": "Back to Learn" };
  return h("div", { class: "heading" }, h("a", back, icon("previous")), h("h1", {}, title), aside);
}

/**
 * Says how an answer was.
 * @param {HTMLElement} element
 * @param {"right" | "wrong" | "shown" | ""} kind
 * @param {string} [headline]
 * @param {string} [text]
 */
export function tell(element, kind, headline, text) {
  element.className = `outcome ${kind}`;
  fill(element, headline && h("strong", {}, headline), text && ` ${text}`);
  if (headline) element.scrollIntoView({ block: "nearest" }); // On a phone it is below the board.
}

/**
 * Replaces some buttons. If the keyboard was on one of them, it moves to the current new one, or
 * else to the last.
 * @param {HTMLElement} element
 * @param {Child[]} buttons
 */
export function offer(element, ...buttons) {
  const hadFocus = element.contains(document.activeElement);
  fill(element, ...buttons);
  const heir = element.querySelector("[aria-current]") ?? element.lastElementChild;
  if (hadFocus && heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @param {string[]} squares
 * @param {string} kind
 * @param {string} label
 * @returns {Record<string, import("../board.js").Mark>}
 */
export function marked(squares, kind, label) {
  return Object.fromEntries(squares.map((square) => [square, { kind, label }]));
}
