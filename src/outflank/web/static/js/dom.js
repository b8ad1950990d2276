// Building elements. Text only ever goes in as text nodes, so no name can become markup.

import { icon } from "./icons.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: Event) => unknown)} Value */

/**
 * An element. A function among the attributes listens for the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Value>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {{ symbol?: import("./icons.js").IconName, kind?: string }} [look]
 */
export function button(label, click, { symbol, kind = "" } = {}) {
  const attributes = { type: "button", class: `button ${kind}`, click: () => click() };
  return h("button", attributes, symbol && icon(symbol), h("span", {}, label));
}

/**
 * @param {import("./icons.js").IconName} symbol
 * @param {string} label
 * @param {() => unknown} click
 */
export function iconButton(symbol, label, click) {
  const attributes = { type: "button", class: "icon-button", title: label, "aria-label": label };
  return h("button", { ...attributes, click: () => click() }, icon(symbol));
}

/**
 * Greys a button out. Unlike `disabled`, this does not take the keyboard's focus away from it.
 * @param {HTMLElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/** @param {string} color */
export function chip(color) {
  return h("span", { class: `chip ${color}` });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
