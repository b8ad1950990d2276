// The game's sounds, made on the spot.

import { recall } from "./settings.js";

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
