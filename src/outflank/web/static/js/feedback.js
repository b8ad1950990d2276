// Telling the user things: in passing, through a screen reader, and by sound.

import { byId, h } from "./dom.js";
import { recall } from "./settings.js";
import { sentence } from "./words.js";

/**
 * @param {string} text
 * @param {"plain" | "error"} [kind]
 */
export function toast(text, kind = "plain") {
  const note = h("div", { class: `toast ${kind}` }, text);
  // A modal dialog would cover the page's own place for these.
  const dialog = [...document.querySelectorAll("dialog[open] .toasts")].at(-1);
  (dialog ?? byId("toasts")).replaceChildren(note);
  setTimeout(() => note.remove(), 2000 + 60 * text.length);
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  toast(sentence(error instanceof Error ? error.message : String(error)), "error");
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  while (log.childElementCount > 5) log.firstElementChild?.remove();
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP to another machine, browsers allow only the old way.
    const focused = document.activeElement;
    const field = h("textarea", { class: "unseen", readonly: true }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) return toast("The browser would not allow copying.", "error");
  }
  toast(`${what} copied.`);
}

/** Each note is its start and its length in seconds, and its pitch in hertz. */
const SOUNDS = {
  move: [
    [0, 0.07, 330],
    [0, 0.025, 1250],
  ],
  pass: [
    [0.35, 0.2, 587],
    [0.5, 0.3, 440],
  ],
  end: [
    [0.45, 0.4, 392],
    [0.58, 0.4, 494],
    [0.71, 0.7, 587],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (recall("sound") === "off" || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [delay, length, frequency] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
