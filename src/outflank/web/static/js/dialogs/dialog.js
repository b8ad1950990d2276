// Modal dialogs, and the fields that they are made of.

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

/**
 * A form that is sent by script. The content security policy allows no other kind.
 * @param {() => unknown} onSubmit
 * @param {Child[]} content
 */
export function form(onSubmit, ...content) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form", { submit }, ...content);
}

/** @param {string} label */
export function submitButton(label) {
  return h("button", { type: "submit", class: "button primary" }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/** One of a few options, as a row of radio buttons. */
export class Choice {
  #inputs;

  /**
   * @param {string} legend
   * @param {[string, ...Child[]][]} options Each is a value, and then its label.
   * @param {string | null} chosen The first is taken if this is none of them.
   * @param {string} [kind] A CSS class.
   */
  constructor(legend, options, chosen, kind = "") {
    this.#inputs = options.map(([value]) => h("input", { type: "radio", name: legend, value }));
    (this.#inputs.find((input) => input.value === chosen) ?? this.#inputs[0]).checked = true;
    const labels = options.map(([, ...label], index) =>
      h("label", {}, this.#inputs[index], h("span", {}, ...label)),
    );
    /** Shown beside the legend. */
    this.caption = h("span", { class: "caption" });
    this.element = h(
      "fieldset",
      { class: `choice ${kind}` },
      h("legend", {}, legend, " ", this.caption),
      h("div", {}, ...labels),
    );
  }

  get value() {
    return this.#inputs.find((input) => input.checked)?.value ?? "";
  }
}
