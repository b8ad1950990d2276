// Forms and their fields.

import { button, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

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

/**
 * A button that asks for files.
 * @param {string} label
 * @param {(files: File[]) => unknown} onChoose
 * @param {{ multiple?: boolean, kind?: string }} [options]
 */
export function fileButton(label, onChoose, { multiple, kind } = {}) {
  const input = h("input", { type: "file", multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Otherwise choosing the same file again would do nothing.
    if (files.length) onChoose(files);
  });
  return [button(label, () => input.click(), { symbol: "upload", kind }), input];
}
