// Learns a board, follows it, and says what the table should be told. It uses nothing of the
// browser: times are seconds on any steady clock.

import { Detector } from "./detector.js";
import { Lesson } from "./lesson.js";

const CROWDED_SECONDS = 180;
const [REPORT_SECONDS, REPORT_IN_A_RUN_SECONDS] = [1, 0.5];
const CHUNKS_TIMED = 64;

/** @typedef {import("./board-sound.js").BoardSound} BoardSound */

export class Listener {
  /** Why the last try learned nothing. @type {import("./lesson.js").Problem | null} */
  problem = null;
  /** @type {import("./detector.js").Run | null} */
  run = null;
  /** @type {Lesson | null} */
  #lesson = null;
  #rate;
  /** @type {Detector | null} */
  #detector = null;
  /** Of sound, given to the detector. */
  #seconds = 0;
  /** The clock less `#seconds`, as each chunk came. @type {number[]} */
  #offsets = [];
  #now = 0;
  #rivalAt = -Infinity;
  #reportAt = -Infinity;

  /** @param {number} sampleRate @param {BoardSound | null} sound */
  constructor(sampleRate, sound) {
    this.#rate = sampleRate;
    this.sound = sound;
    this.#listenAfresh();
  }

  get step() {
    if (this.#lesson) return this.#lesson.running ? "switch off" : "learning";
    return this.sound ? "listening" : "idle";
  }

  get isRunning() {
    return this.run?.ended === null;
  }

  get isCrowded() {
    return this.#now < this.#rivalAt + CROWDED_SECONDS;
  }

  /** From 0 to 1: how much of the lesson has been heard, or how like the board the sound is. */
  get meter() {
    if (this.#lesson) return this.#lesson.progress;
    const likeness = this.#detector?.likeness ?? 0;
    return this.isRunning ? Math.max(0.6, likeness) : Math.min(0.4, likeness);
  }

  /** If it fails, what was learned before still stands. */
  learn() {
    this.#endRun(this.#now);
    [this.#lesson, this.problem, this.#rivalAt] = [new Lesson(this.#rate), null, -Infinity];
  }

  /**
   * Returns a report if one is due.
   * @param {Float32Array} samples under a second of them @param {number} now when they came
   * @returns {Omit<Api.Heard, "listener"> | null}
   */
  hear(samples, now) {
    this.#now = now;
    if (this.#lesson) this.#study(this.#lesson, samples);
    else if (this.#detector) this.#follow(this.#detector, samples);
    if (now < this.#reportAt) return null;
    this.#reportAt = now + (this.isRunning ? REPORT_IN_A_RUN_SECONDS : REPORT_SECONDS);
    return { now, ...this.run, crowded: this.isCrowded, learning: Boolean(this.#lesson) };
  }

  /** @param {Detector} detector @param {Float32Array} samples */
  #follow(detector, samples) {
    this.#seconds += samples.length / this.#rate;
    // Samples can come late but never early, so the quickest tell when they were heard.
    if (this.#offsets.push(this.#now - this.#seconds) > CHUNKS_TIMED) this.#offsets.shift();
    const before = detector.run;
    detector.hear(samples);
    if (detector.hearsRival) this.#rivalAt = this.#now;
    if (!detector.run || detector.run === before) return;
    const { began, ended } = detector.run;
    const offset = Math.min(...this.#offsets);
    if (began !== before?.began) this.run = { began: began + offset, ended: null };
    if (ended !== null) this.#endRun(ended + offset);
    this.#reportAt = -Infinity;
  }

  /** @param {Lesson} lesson @param {Float32Array} samples */
  #study(lesson, samples) {
    const outcome = lesson.hear(samples);
    if (outcome) {
      if (typeof outcome === "string") this.problem = outcome;
      else this.sound = outcome;
      this.#lesson = null;
      this.#endRun(this.#now);
      this.#listenAfresh();
    } else if (lesson.running && !this.isRunning) {
      [this.run, this.#reportAt] = [{ began: this.#now, ended: null }, -Infinity];
    }
  }

  #listenAfresh() {
    this.#detector = this.sound && new Detector(this.#rate, this.sound);
    [this.#seconds, this.#offsets] = [0, []];
  }

  /** @param {number} at */
  #endRun(at) {
    if (this.run?.ended !== null) return;
    this.run = { ...this.run, ended: Math.max(this.run.began, at) };
    this.#reportAt = -Infinity;
  }
}
