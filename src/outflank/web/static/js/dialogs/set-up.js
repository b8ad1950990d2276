// Arranging a position to play from.

import { startFrom } from "../addresses.js";
import { Board, SQUARES } from "../board.js";
import { button, chip } from "../dom.js";
import { report } from "../feedback.js";
import { Choice, form, submitButton } from "../fields.js";
import { footer, openDialog } from "./dialog.js";

/** @import { Arrangement } from "../addresses.js" */

const STANDARD = `${"-".repeat(27)}OX------XO${"-".repeat(27)}`;

/**
 * @param {(start: string) => Promise<void>} onDone Takes the position as a transcript's start.
 * @param {Arrangement} [position]
 */
export function showSetUp(onDone, position = { cells: STANDARD, turn: "black" }) {
  let { cells } = position;
  /** @returns {[string, Node, string][]} */
  const sides = () => [
    ["X", chip("black"), "Black"],
    ["O", chip("white"), "White"],
  ];
  const brush = new Choice("Place", [...sides(), ["-", "Nothing"]], "X");
  const turn = new Choice("To move", sides(), position.turn === "black" ? "X" : "O");
  const board = new Board("Position to set up", (square) => {
    const index = SQUARES.indexOf(square);
    show([...cells].with(index, cells[index] === brush.value ? "-" : brush.value).join(""));
  });
  const show = (/** @type {string} */ arranged) => {
    cells = arranged;
    board.set({ cells });
  };
  show(cells);
  const content = form(
    () => onDone(startFrom({ cells, turn: turn.value === "X" ? "black" : "white" })).catch(report),
    board.element,
    brush.element,
    turn.element,
    footer(
      button("Clear", () => show("-".repeat(64))),
      button("Reset", () => show(STANDARD)),
      submitButton("Start"),
    ),
  );
  openDialog("Set up a position", "set-up", content);
}
