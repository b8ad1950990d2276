// The rules in brief, and the keys.

import { h } from "../dom.js";
import { openDialog } from "./dialog.js";

const RULES = [
  "Place a disc so that it traps a straight line of your opponent’s discs between it and another of yours. Every trapped line flips to your colour.",
  "Black moves first. If you have no such move, you pass; if you have one, you must play.",
  "When neither side can move, whoever has more discs wins.",
];

/** @type {[string[], string][]} */
const KEYS = [
  [["f", "5", "Enter"], "Play a square"],
  [["←", "→"], "Step through the moves, or move about the board while it has the focus"],
  [[",", "."], "Step through the moves, always"],
  [["Esc"], "Leave the board"],
  [["u", "r"], "Undo, redo"],
  [["t"], "Hint"],
  [["m"], "Make the engine move now"],
  [["n"], "New game"],
];

export function showHelp() {
  const keys = KEYS.flatMap(([names, effect]) => [
    h("dt", {}, ...names.map((name) => h("kbd", {}, name))),
    h("dd", {}, effect),
  ]);
  openDialog(
    "How to play",
    "help",
    h("ol", {}, ...RULES.map((rule) => h("li", {}, rule))),
    h(
      "p",
      { class: "advice" },
      "Corners can never be flipped. Aim for them, and do not be greedy early on.",
    ),
    h("h3", {}, "Keys"),
    h("dl", {}, ...keys),
  );
}
