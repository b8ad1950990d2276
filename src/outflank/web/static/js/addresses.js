// How a position or a game is written in the page's address.

/** @typedef {{ cells: string, turn: import("./types.js").Color }} Arrangement */

/**
 * The start of a transcript that begins from a position.
 * @param {Arrangement} position
 */
export function startFrom({ cells, turn }) {
  return `${cells} ${turn === "black" ? "X" : "O"};`;
}

/** @param {string} transcript */
export function analysisAddress(transcript) {
  return `#/analysis/${encodeURIComponent(transcript)}`;
}
