// The form that narrows the archive to a player, an event or some years.

import { chip, h } from "../dom.js";
import { Choice, field, form } from "../fields.js";

const TYPING_MS = 200;

export class Filters {
  #inputs = {
    player: h("input", { type: "search", maxlength: 200 }),
    opponent: h("input", { type: "search", maxlength: 200 }),
    event: h("input", { type: "search", maxlength: 200 }),
    year: h("input", { type: "search", maxlength: 200, placeholder: "2010-2019" }),
  };
  #color = new Choice(
    "The player had",
    [
      ["", "Either"],
      ["black", chip("black"), "Black"],
      ["white", chip("white"), "White"],
    ],
    "",
  );

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    const { player, opponent, event, year } = this.#inputs;
    const fields = Object.entries({ Player: player, Opponent: opponent, Event: event, Year: year });
    const content = form(
      onChange,
      ...fields.map(([label, input]) => field(label, input)),
      this.#color.element,
    );
    const summary = h("summary", {}, "Search by player, event or year");
    let timer = 0;
    content.addEventListener("input", () => {
      summary.classList.toggle("active", Object.keys(this.search).length > 0);
      clearTimeout(timer);
      timer = setTimeout(onChange, TYPING_MS);
    });
    this.element = h("details", { class: "filters" }, summary, content);
  }

  get search() {
    const values = Object.entries({ ...this.#inputs, color: this.#color });
    return Object.fromEntries(
      values.flatMap(([name, { value }]) => (value.trim() ? [[name, value]] : [])),
    );
  }
}
