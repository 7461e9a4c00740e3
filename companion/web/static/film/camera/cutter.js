// Cuts the picture into a clip for each run. It reads no clock: times are given to it, in seconds.
//
// A run is known of only after it has begun, and a browser cannot keep the last part of a
// recording alone. So between runs a new recording starts every so often, and the oldest is thrown
// away. A run takes over the one that began last before its half second.

const BEFORE_SECONDS = 0.5;
const AFTER_SECONDS = 1;
const STAGGER_SECONDS = 0.7;
const LONGEST_RUN_SECONDS = 60;

/**
 * @typedef {{ discard: () => void, finish: (label: Label) => void }} Recording
 * @typedef {{ run: string, start: number, end: number }} Label the run's, in seconds into its clip
 * @typedef {{ recording: Recording, beganAt: number }} Spare
 * @typedef {Spare & { run: string, startedAt: number, stoppedAt: number }} Take
 */

export class Cutter {
  /** Oldest first. @type {Spare[]} */
  #spares = [];
  /** @type {Take[]} */
  #takes = [];
  #lastRun = "";
  #record;

  /** @param {() => Recording} record starts one */
  constructor(record) {
    this.#record = record;
  }

  /** @param {Api.LatestRun | null} run @param {number} now */
  hear(run, now) {
    if (!run) return;
    const startedAt = now - run.started_seconds_ago;
    const stoppedAt = run.stopped_seconds_ago === null ? null : now - run.stopped_seconds_ago;
    if (run.id !== this.#lastRun) {
      this.#lastRun = run.id;
      const wasFilming = this.#isInARun(now);
      this.#endRun(startedAt); // the news of the last one's end may have been skipped
      if (wasFilming) this.#addSpare(now);
      this.#take(run.id, startedAt, stoppedAt ?? startedAt + LONGEST_RUN_SECONDS);
    } else if (stoppedAt !== null) this.#endRun(stoppedAt);
  }

  /** @param {number} now @param {number} spares how many recordings to keep going between runs */
  tick(now, spares) {
    this.#finish((take) => now >= take.stoppedAt + AFTER_SECONDS);
    const wanted = this.#isInARun(now) ? 0 : spares;
    const isDue = now >= (this.#spares.at(-1)?.beganAt ?? -Infinity) + STAGGER_SECONDS;
    this.#keepSpares(isDue ? wanted - 1 : wanted);
    if (wanted && isDue) this.#addSpare(now);
  }

  /** The picture or the box is lost. What there is of a run is kept. @param {number} now */
  cut(now) {
    this.#endRun(now);
    this.#finish(() => true);
    this.#keepSpares(0);
  }

  /** @param {string} run @param {number} startedAt @param {number} stoppedAt */
  #take(run, startedAt, stoppedAt) {
    const early = this.#spares.filter(({ beganAt }) => beganAt <= startedAt - BEFORE_SECONDS);
    const spare = early.at(-1) ?? this.#spares[0];
    if (!spare || spare.beganAt >= stoppedAt) return;
    this.#spares = this.#spares.filter((each) => each !== spare);
    this.#takes.push({ ...spare, run, startedAt, stoppedAt });
  }

  /** @param {number} now */
  #isInARun(now) {
    return this.#takes.some(({ stoppedAt }) => stoppedAt > now);
  }

  /** @param {number} at */
  #endRun(at) {
    for (const take of this.#takes) take.stoppedAt = Math.min(take.stoppedAt, at);
  }

  /** @param {(take: Take) => boolean} isDone */
  #finish(isDone) {
    for (const { recording, run, beganAt, startedAt, stoppedAt } of this.#takes.filter(isDone)) {
      const start = Math.max(0, startedAt - beganAt);
      recording.finish({ run, start, end: Math.max(start, stoppedAt - beganAt) });
    }
    this.#takes = this.#takes.filter((take) => !isDone(take));
  }

  /** @param {number} now */
  #addSpare(now) {
    this.#spares.push({ recording: this.#record(), beganAt: now });
  }

  /** @param {number} count */
  #keepSpares(count) {
    while (this.#spares.length > Math.max(count, 0)) this.#spares.shift()?.recording.discard();
  }
}
