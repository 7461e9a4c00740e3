// Learning a board: two seconds of it running, and then the room with the board off.

import { learn, withoutRoom } from "./board-sound.js";

const LEARNING_SECONDS = 2;
const ROOM_SECONDS = 0.8;
const TRY_EVERY_SECONDS = 0.3;
const GIVE_UP_SECONDS = 5; // he may tap first, and then reach for the switch
const MUST_STOP_SECONDS = 25;

/** @typedef {import("./board-sound.js").BoardSound} BoardSound */
/** @typedef {import("./board-sound.js").Unfit | "endless"} Problem */

export class Lesson {
  /** The board, once it has been heard, with the room in it. @type {BoardSound | null} */
  running = null;

  #rate;
  /** The latest samples. */
  #kept;
  #seconds = 0;
  #triesAt = LEARNING_SECONDS;
  #wasOff = false;

  /** @param {number} sampleRate */
  constructor(sampleRate) {
    this.#rate = sampleRate;
    this.#kept = new Float32Array(LEARNING_SECONDS * sampleRate);
  }

  /** From 0 to 1. */
  get progress() {
    return Math.min(1, this.#seconds / LEARNING_SECONDS);
  }

  /**
   * Null until it is over.
   * @param {Float32Array} samples under a second of them @returns {BoardSound | Problem | null}
   */
  hear(samples) {
    this.#kept.copyWithin(0, samples.length).set(samples, this.#kept.length - samples.length);
    this.#seconds += samples.length / this.#rate;
    if (this.#seconds < this.#triesAt) return null;
    this.#triesAt += TRY_EVERY_SECONDS;
    return this.running ? this.#tryRoom(this.running) : this.#tryBoard();
  }

  #tryBoard() {
    const sound = learn(this.#rate, this.#kept);
    if (typeof sound === "string") return this.#seconds < GIVE_UP_SECONDS ? null : sound;
    this.running = sound;
    return null;
  }

  /** @param {BoardSound} running @returns {BoardSound | "endless" | null} */
  #tryRoom(running) {
    const latest = this.#kept.subarray(-Math.round(ROOM_SECONDS * this.#rate));
    const sound = withoutRoom(running, this.#rate, latest);
    if (sound && this.#wasOff) return sound; // at the first try, the board was still dying away
    this.#wasOff = sound !== null;
    return this.#seconds < MUST_STOP_SECONDS ? null : "endless";
  }
}
