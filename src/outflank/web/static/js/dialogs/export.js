// A game as text, to copy or download.

import { button, h } from "../dom.js";
import { copy, report } from "../feedback.js";
import { Choice } from "../fields.js";
import { footer, openDialog } from "./dialog.js";

/** @type {[string, string][]} */
const FORMATS = [
  ["transcript", "Transcript"],
  ["ggf", "GGF"],
  ["sgf", "SGF"],
  ["pgn", "PGN"],
  ["obf", "Position"],
];

/**
 * @param {import("../api.js").Api} api
 * @param {string} id
 */
export function showExport(api, id) {
  const format = new Choice("Format", FORMATS, null);
  const text = h("textarea", { readonly: true, rows: 7, "aria-label": "The game as text" });
  const load = async () => {
    const wanted = format.value;
    /** @type {string} */
    const record = await api.request("GET", `/games/${id}/record?format=${wanted}`);
    if (wanted === format.value) text.value = record;
  };
  const download = () => {
    const href = URL.createObjectURL(new Blob([text.value], { type: "application/octet-stream" }));
    const extension = format.value === "transcript" ? "txt" : format.value;
    h("a", { href, download: `outflank-${id}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  format.element.addEventListener("change", () => load().catch(report));
  const buttons = footer(
    button("Copy", () => copy(text.value, "Game"), { symbol: "copy" }),
    button("Download", download, { symbol: "download", kind: "primary" }),
  );
  openDialog("Export", "", format.element, text, buttons);
  load().catch(report);
}
