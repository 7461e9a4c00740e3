// Learns a board, follows it, and says what the table should be told. It uses nothing of the
// browser: times are seconds on any steady clock.

import { learn } from "./board-sound.js";
import { Detector } from "./detector.js";

const LEARNING_SECONDS = 2;
const TRY_EVERY_SECONDS = 0.5;
const GIVE_UP_SECONDS = 5; // he may tap first, and then reach for the switch
const MUST_STOP_SECONDS = 20;
const ROOM_SECONDS = 1;
const CROWDED_SECONDS = 180;
const [REPORT_SECONDS, REPORT_IN_A_RUN_SECONDS] = [1, 0.5];
const CHUNKS_TIMED = 64;

/** @typedef {import("./board-sound.js").BoardSound} BoardSound */
/** @typedef {import("./board-sound.js").Unfit | "endless"} Problem */
/**
 * First it hears the board, which gives `running`, and then the room with the board off.
 * @typedef {{ heard: number, triesAt: number, before: BoardSound | null, running?: Float32Array }} Lesson
 */

export class Listener {
  /** Why the last try learned nothing. @type {Problem | null} */
  problem = null;
  /** @type {import("./detector.js").Run | null} */
  run = null;
  /** @type {Lesson | null} */
  #lesson = null;
  #rate;
  /** The latest samples. */
  #kept;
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
    this.#kept = new Float32Array(LEARNING_SECONDS * sampleRate);
    this.sound = sound;
    this.#use(sound);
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
    if (this.#lesson && !this.#detector) return Math.min(1, this.#lesson.heard / LEARNING_SECONDS);
    const likeness = this.#detector?.likeness ?? 0;
    return this.isRunning ? Math.max(0.6, likeness) : Math.min(0.4, likeness);
  }

  /** If it fails, what was learned before still stands. */
  learn() {
    const before = this.#lesson ? this.#lesson.before : this.sound;
    this.#lesson = { heard: 0, triesAt: LEARNING_SECONDS, before };
    [this.sound, this.problem, this.#rivalAt] = [before, null, -Infinity];
    this.#use(null);
  }

  /**
   * Returns a report if one is due.
   * @param {Float32Array} samples under a second of them @param {number} now when they came
   * @returns {Omit<Api.Heard, "listener"> | null}
   */
  hear(samples, now) {
    this.#now = now;
    this.#follow(samples);
    if (this.#lesson) this.#study(this.#lesson, samples);
    if (!this.sound || now < this.#reportAt) return null;
    this.#reportAt = now + (this.isRunning ? REPORT_IN_A_RUN_SECONDS : REPORT_SECONDS);
    return { now, ...this.run, crowded: this.isCrowded, learning: Boolean(this.#lesson) };
  }

  /** @param {Float32Array} samples */
  #follow(samples) {
    const detector = this.#detector;
    if (!detector) return;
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
    const kept = this.#kept;
    kept.copyWithin(0, samples.length).set(samples, kept.length - samples.length);
    lesson.heard += samples.length / this.#rate;
    if (lesson.running) {
      const stopped = this.#detector?.run?.ended ?? Infinity;
      if (this.#seconds > stopped + ROOM_SECONDS + 0.3) {
        const room = kept.subarray(-ROOM_SECONDS * this.#rate);
        this.#finish(learn(this.#rate, lesson.running, room));
      } else if (this.#seconds > MUST_STOP_SECONDS) this.#finish("endless");
    } else if (lesson.heard >= lesson.triesAt) {
      lesson.triesAt += TRY_EVERY_SECONDS;
      const sound = learn(this.#rate, kept);
      if (typeof sound !== "string") {
        [this.sound, lesson.running] = [sound, kept.slice()];
        this.#use(sound, { isRunning: true });
        this.#follow(kept);
      } else if (lesson.heard >= GIVE_UP_SECONDS) this.#finish(sound);
    }
  }

  /** @param {BoardSound | Problem} outcome */
  #finish(outcome) {
    if (typeof outcome !== "string") this.sound = outcome;
    else [this.sound, this.problem] = [this.#lesson?.before ?? null, outcome];
    this.#lesson = null;
    this.#use(this.sound);
  }

  /** @param {BoardSound | null} sound @param {{ isRunning?: boolean }} [options] */
  #use(sound, options) {
    this.#endRun(this.#now);
    this.#detector = sound && new Detector(this.#rate, sound, options);
    [this.#seconds, this.#offsets] = [0, []];
  }

  /** @param {number} at */
  #endRun(at) {
    if (this.run?.ended === null) this.run = { ...this.run, ended: Math.max(this.run.began, at) };
  }
}
