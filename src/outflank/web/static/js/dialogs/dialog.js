// Modal dialogs.

import { button, h, iconButton } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * Shows a dialog, which is gone from the page once it is closed.
 * @param {string} title
 * @param {string} kind A CSS class.
 * @param {Child[]} content
 */
export function openDialog(title, kind, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title, close: () => dialog.remove() },
    h("div", { class: "sheet" }, h("h2", {}, title), ...content, close),
    h("div", { class: "toasts", role: "alert" }),
  );
  // Only the backdrop is the dialog itself: the sheet covers the rest.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} [selector] Which, if not all. */
export function closeDialogs(selector = "*") {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(selector)) dialog.close();
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, verb) {
  const cancel = button("Cancel", () => dialog.close());
  const agree = button(verb, () => dialog.close("yes"), { kind: "danger" });
  const dialog = openDialog(title, "narrow", h("p", {}, text), footer(cancel, agree));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {Child[]} buttons */
export function footer(...buttons) {
  return h("div", { class: "footer" }, ...buttons);
}
