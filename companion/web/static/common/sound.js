// The box's horns and the spoken calls, and the buttons that turn them on. Both start off.

import { callsBetween } from "./calls.js";
import { onNews } from "./live.js";
import { html, redraw } from "./page.js";

const PITCH_HZ = 660;
const LOUDNESS = 0.12;
const EDGE_SECONDS = 0.003; // a sharper edge clicks

export const soundIsOn = { horns: false, voice: false };
/** @type {AudioContext | undefined} */
let audio;
/** @type {OscillatorNode | undefined} */
let tone;

// A browser allows sound only from a tap or a key.
for (const gesture of ["pointerup", "keydown", "click"]) {
  addEventListener(gesture, () => {
    if (!soundIsOn.horns) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

onNews((state, previous) => {
  if (soundIsOn.horns && state.sound.serial !== previous.sound.serial) buzz(state.sound.rhythm);
  const calls = soundIsOn.voice ? callsBetween(previous, state) : [];
  if (calls.length) say(calls);
});

export function soundControls() {
  const voice = toggle("Voice", "voice", () => say(soundIsOn.voice ? ["Voice on"] : []));
  return html`<div class="row" role="group" aria-label="Sound">
    ${hornButton()}${window.speechSynthesis && voice}
  </div>`;
}

export function hornButton() {
  return toggle("Horns", "horns", () => tone?.stop());
}

/** @param {string} words @param {keyof soundIsOn} name @param {() => void} onChange */
function toggle(words, name, onChange) {
  const flip = () => {
    soundIsOn[name] = !soundIsOn[name];
    onChange();
    redraw();
  };
  return html`<button class="button toggle" type="button" aria-pressed=${soundIsOn[name]}
    @click=${flip}>${words}</button>`;
}

/** Seconds of sound and of silence, in turn. It cuts short the one before. @param {number[]} rhythm */
function buzz(rhythm) {
  if (!audio) return;
  tone?.stop();
  const volume = new GainNode(audio, { gain: 0 });
  let at = audio.currentTime;
  for (const [index, seconds] of rhythm.entries()) {
    if (index % 2 === 0) {
      volume.gain.setTargetAtTime(LOUDNESS, at, EDGE_SECONDS);
      volume.gain.setTargetAtTime(0, at + seconds, EDGE_SECONDS);
    }
    at += seconds;
  }
  tone = new OscillatorNode(audio, { type: "square", frequency: PITCH_HZ });
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(at + 10 * EDGE_SECONDS);
}

/** A late call would mislead, so a new one cuts short the last. @param {string[]} calls */
function say(calls) {
  speechSynthesis.cancel();
  // Some browsers' own choice of voice needs the internet.
  const local = speechSynthesis.getVoices().filter((v) => v.localService && /^en/.test(v.lang));
  for (const call of calls) {
    const utterance = new SpeechSynthesisUtterance(call);
    utterance.lang = "en-US";
    utterance.voice = local.find((v) => v.default) ?? local.find((v) => /US/.test(v.lang)) ?? null;
    speechSynthesis.speak(utterance);
  }
}
