// Wording that several views share.

/** @import { Color, Ending } from "./types.js" */

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/** @param {Color} color */
export function other(color) {
  return color === "black" ? "white" : "black";
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * One of the server's causes as a sentence. A square keeps its small letter.
 * @param {unknown} problem Text, or an error.
 */
export function sentence(problem) {
  const cause = problem instanceof Error ? problem.message : String(problem);
  return (/^[a-h][1-8]/.test(cause) ? cause : capital(cause)) + (/[.?!]$/.test(cause) ? "" : ".");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string} cells
 * @param {Color} color
 */
export function discs(cells, color) {
  return cells.split(color === "black" ? "X" : "O").length - 1;
}

/**
 * @param {string} cells
 * @param {Color} first
 */
export function score(cells, first) {
  return `${discs(cells, first)}–${discs(cells, other(first))}`;
}

/**
 * A margin with its sign. Only an exact one is a whole number.
 * @param {number} discs
 * @param {boolean} exact
 */
export function signed(discs, exact) {
  const size = Math.abs(discs).toFixed(exact ? 0 : 1);
  return Number(size) ? `${discs > 0 ? "+" : "−"}${size}` : size;
}

/** @param {number} margin An exact one, for the mover. */
export function outcome(margin) {
  return margin ? `${margin > 0 ? "wins" : "loses"} by ${Math.abs(margin)}` : "draws";
}

/**
 * @param {Ending} ending
 * @param {Color | null} viewer The one side that the reader played, if there is one.
 */
export function verdict({ winner }, viewer) {
  if (!winner) return "Draw";
  return winner === viewer ? "You win" : `${capital(winner)} wins`;
}

/** @param {Ending} ending */
export function manner({ termination }) {
  return { normal: "", resignation: "by resignation", time: "on time", forfeit: "by forfeit" }[
    termination
  ];
}
