// Hears a board start and stop. It takes samples, and uses nothing of the browser.
//
// Other noises can only add to a band. So a band at the board's level speaks for the board, one
// below it speaks strongly against, and one above it says little. The last half second is scored
// in that way for each speed and loudness that the board might have, and a good score begins a
// run. Single frames then tell when it began, and when it ends.
//
// The weights were found by trial. `make hearing` measures a change to them.

import { ABOVE_ROOM_DB, across, MOMENT_FRAMES, momentOf, SPEEDS } from "./board-sound.js";
import { BANDS, decibels, eachBand, power, SILENCE_DB, Spectrum } from "./spectrum.js";

const SCORE_EVERY_FRAMES = 4;
const KEPT_FRAMES = 150;
const FALLEN_DB = 4;

const GAINS_DB = Array.from({ length: 15 }, (_, step) => -12 + 1.5 * step);
const SOFTEST_OWN_DB = -6; // the same sound, but softer, is another board's
const TELLING_DB = 1.5; // a band is of no use unless the board would raise it so much
const RIVAL_MOMENTS = 6;

// A score is the log of the odds that a moment holds the board.
const SCORE_TO_START = 14;
const COST_PER_DB = 0.7;
const COST_PER_SPEED = 25;
const BONUS_PER_CALM_BAND = 0.7;
const ODDS_IF_BELOW = 0.01;
const ODDS_IF_STEADILY_ABOVE = 0.3; // that is more likely another machine
const SHARE_IF_UNSTEADY = 0.3; // of the odds of a band at the board's level

const DOUBT_TO_STOP = 8;
const BENEFIT_OF_DOUBT = 0.05; // for each frame, so that a run lasts through a loud noise
const MOST_UNMATCHED_FRAMES = 150;
const LONGEST_RUN_SECONDS = 60;

/** @typedef {import("./spectrum.js").Levels} Levels */
/** @typedef {import("./board-sound.js").BoardSound} BoardSound */
/** @typedef {{ began: number, ended: number | null }} Run in seconds */
/** @typedef {{ score: number, speed: number, gain: number, room: Room }} Match `speed` is a place in SPEEDS */

// The normal curve and its running total, by tenths of a deviation.
const BELL = Float32Array.from({ length: 121 }, (_, at) => 0.4 * Math.exp(-((at - 60) ** 2) / 200));
const BELOW = BELL.map((own, at) => BELL.subarray(0, at).reduce((a, b) => a + b, own / 2) / 10);
const FITS = BELL.map((bell, at) => Math.log(10 * bell + BELOW[at] + 0.02));
/** @param {number} deviations */
const place = (deviations) => Math.max(0, Math.min(120, deviations * 10 + 60.5)) | 0;

const LIFTS = Float32Array.from({ length: 161 }, (_, at) => decibels(1 + power(at / 4 - 20)));
/** How far a sound raises the room's level. @param {number} over its own, less the room's */
const lift = (over) => (over > 20 ? over : LIFTS[Math.max(0, over * 4 + 80.5) | 0]);

export class Detector {
  /** The latest, timed from the first sample. @type {Run | null} */
  run = null;
  /** From 0 to 1, how like the board the last moment was. A run begins at a half. */
  likeness = 0;
  /** Whether it hears the board's sound, but a little too soft to be this board. */
  hearsRival = false;

  #spectrum;
  #bank;
  #sound;
  #tolerances;
  #rooms = newRooms();
  /** The latest. @type {Levels[]} */
  #frames = [];
  #frameCount = 0;
  #rivalMoments = 0;
  /** The board as it sounds in the run under way. @type {Match | null} */
  #running = null;
  #doubt = 0;
  /** The last frame that held the board. */
  #presentAt = 0;
  /** The last frame that ended a moment with a good score. */
  #matchedAt = 0;

  /**
   * Whatever it hears first is taken for the room.
   * @param {number} sampleRate @param {BoardSound} sound
   */
  constructor(sampleRate, sound) {
    this.#spectrum = new Spectrum(sampleRate);
    this.#bank = this.#spectrum.bank();
    this.#sound = sound;
    this.#tolerances = sound.map((own, speed) => {
      const [slower, faster] = [sound[speed - 1] ?? own, sound[speed + 1] ?? own];
      return eachBand((band) => {
        const betweenSpeeds = Math.min(15, Math.abs(slower.floors[band] - faster.floors[band])) / 4;
        return Math.hypot(1, 0.3 * own.ranges[band], betweenSpeeds);
      });
    });
  }

  /** @param {Float32Array} samples any number, following the last */
  hear(samples) {
    this.#spectrum.take(samples, () => {
      const levels = this.#spectrum.levels(this.#bank);
      if (this.#frames.push(levels) > KEPT_FRAMES) this.#frames.shift();
      this.#frameCount++;
      if (this.#frameCount >= MOMENT_FRAMES && this.#frameCount % SCORE_EVERY_FRAMES === 0) {
        this.#hearMoment();
      }
      if (this.#running) this.#stopIfGone(this.#presence(this.#running, levels));
    });
  }

  #hearMoment() {
    const moment = momentOf(this.#frames.slice(-MOMENT_FRAMES));
    if (!this.#running) for (const room of this.#rooms) room.add(moment.floors);
    const [slow, quick] = this.#rooms.map((room) => this.#bestMatch(moment, room));
    const match = quick.score > slow.score ? quick : slow;
    const [isGood, isOwn] = [match.score > SCORE_TO_START, match.gain >= SOFTEST_OWN_DB];
    const isRival = isGood && !isOwn && !this.#running && match.gain > GAINS_DB[0];
    this.#rivalMoments = isRival ? this.#rivalMoments + 1 : 0;
    this.hearsRival = this.#rivalMoments >= RIVAL_MOMENTS;
    this.likeness = isOwn ? Math.max(0, Math.min(1, match.score / SCORE_TO_START / 2)) : 0;
    if (isGood && (this.#running || (isOwn && this.#start(match)))) {
      this.#matchedAt = this.#frameCount;
      if (isOwn) this.#running = match;
    }
  }

  /** @param {import("./board-sound.js").Moment} moment @param {Room} heardIn @returns {Match} */
  #bestMatch({ floors, ranges }, heardIn) {
    const room = heardIn.under(floors);
    const { rarities, usualness } = heardIn.compare(floors);
    const [ifLevel, ifAbove] = [new Float32Array(BANDS), new Float32Array(BANDS)];
    let best = { score: -Infinity, speed: 0, gain: 0, room: heardIn };
    for (const [speed, own] of this.#sound.entries()) {
      const tolerances = this.#tolerances[speed];
      const speedCost = COST_PER_SPEED * Math.abs(Math.log(SPEEDS[speed]));
      for (let band = 0; band < BANDS; band++) {
        const unsteady = Math.max(
          0,
          Math.min(1, (ranges[band] - 1.5 * own.ranges[band] - 0.5) / 3),
        );
        ifLevel[band] =
          (between(1, SHARE_IF_UNSTEADY, unsteady) * rarities[band]) / tolerances[band];
        ifAbove[band] = between(ODDS_IF_STEADILY_ABOVE, 1, Math.max(unsteady, usualness[band]));
      }
      for (const gain of GAINS_DB) {
        let odds = 1;
        let calmBands = 0;
        for (let band = 0; band < BANDS && odds > 1e-14; band++) {
          const expected = lift(own.floors[band] + gain - room[band]);
          const heard = floors[band] - room[band];
          if (expected >= TELLING_DB) {
            const at = place((heard - expected) / tolerances[band]);
            odds *= BELL[at] * ifLevel[band] + BELOW[at] * ifAbove[band] + ODDS_IF_BELOW;
          } else if (heard < ABOVE_ROOM_DB) calmBands++;
        }
        // In a loud room few bands tell. Another noise would hardly leave all the rest alone.
        const told = Math.log(odds);
        const bonus = Math.max(0, Math.min(told, BONUS_PER_CALM_BAND * calmBands));
        const score = told + bonus - COST_PER_DB * Math.abs(gain) - speedCost;
        if (score > best.score) best = { score, speed, gain, room: heardIn };
      }
    }
    return best;
  }

  /** Returns whether the board has been there for a whole moment. @param {Match} match */
  #start(match) {
    const totals = [0]; // by how many frames ago it began
    for (const levels of this.#frames.slice(this.#presentAt - this.#frameCount).reverse()) {
      totals.push(totals[totals.length - 1] + this.#presence(match, levels));
    }
    // Under a sneeze several starts are as likely, and the middle one is least wrong.
    const most = Math.max(...totals);
    const likely = [...totals.keys()].filter((ago) => totals[ago] > most - 0.3);
    const length = likely[likely.length >> 1];
    if (length < MOMENT_FRAMES) return false;
    this.run = { began: this.#spectrum.secondsAt(this.#frameCount - length + 1), ended: null };
    [this.#doubt, this.#presentAt] = [0, this.#frameCount];
    for (const room of this.#rooms) room.forgetLatest();
    return true;
  }

  /** Above 0 if the board may be in a frame. @param {Match} match @param {Levels} levels */
  #presence({ speed, gain, room: heardIn }, levels) {
    const [room, { floors, ranges }] = [heardIn.under(levels), this.#sound[speed]];
    let total = 0;
    for (let band = 0; band < BANDS; band++) {
      const expected = lift(floors[band] + gain - room[band]);
      if (expected < TELLING_DB) continue;
      const heard = levels[band] - ranges[band] / 2 - room[band];
      const spread = Math.sqrt((ranges[band] / 1.6) ** 2 + 1.5 ** 2);
      const evidence = FITS[place((heard - expected) / spread)] - FITS[place(heard / spread)];
      total += evidence < 0 ? evidence : evidence / 2;
    }
    return Math.max(-1, Math.min(0.5, total / 10));
  }

  /** @param {number} presence */
  #stopIfGone(presence) {
    this.#doubt = Math.max(0, this.#doubt - presence - BENEFIT_OF_DOUBT);
    if (this.#doubt === 0) this.#presentAt = this.#frameCount;
    const began = this.run?.began ?? 0;
    const isDrownedOut = this.#frameCount - this.#matchedAt > MOST_UNMATCHED_FRAMES;
    const isEndless = this.#spectrum.secondsAt(this.#frameCount) - began > LONGEST_RUN_SECONDS;
    if (this.#doubt < DOUBT_TO_STOP && !isDrownedOut && !isEndless) return;
    this.run = { began, ended: this.#spectrum.secondsAt(this.#presentAt) };
    this.#running = null;
    if (isEndless) this.#rooms = newRooms();
  }
}

/** The room as it usually is, and as it has just become, since a fan may have been switched on. */
function newRooms() {
  return [new Room(50, 12), new Room(6, 8)];
}

/** What has been heard lately between runs, as the floors of its moments. */
class Room {
  #floors = eachBand(() => SILENCE_DB);
  /** @type {Levels[]} */
  #settled = [];
  /** @type {Levels[]} */
  #latest = [];

  /**
   * @param {number} kept how many moments
   * @param {number} delay in moments, so that the start of a run is not taken for the room
   */
  constructor(kept, delay) {
    this.kept = kept;
    this.delay = delay;
  }

  /** @param {Levels} floors */
  add(floors) {
    if (this.#settled.length && this.#latest.push(floors) <= this.delay) return;
    if (this.#settled.push(this.#latest.shift() ?? floors) > this.kept) this.#settled.shift();
    this.#floors = across(this.#settled, 0.4);
  }

  /** The room's part of `levels`. Where they are well below it, it has gone quiet. @param {Levels} levels */
  under(levels) {
    return this.#floors.map((floor, band) =>
      levels[band] < floor - FALLEN_DB ? SILENCE_DB : floor,
    );
  }

  forgetLatest() {
    this.#latest = [];
  }

  /**
   * A level that the room often has is no sign of the board. For each band, `rarities` is in how
   * many dB chance would give such a level once, and `usualness` runs from 0 to 1.
   * @param {Levels} floors
   */
  compare(floors) {
    const [blurDb, strangeShare, strangeDensity] = [1.2, 0.15, 0.018];
    const share = 0.7 / this.#settled.length;
    const usualness = new Float32Array(BANDS);
    const rarities = eachBand((band) => {
      let density = strangeDensity;
      let below = strangeShare;
      for (const past of this.#settled) {
        const at = place((floors[band] - past[band]) / blurDb);
        density += (share * BELL[at]) / blurDb;
        below += share * BELOW[at];
      }
      usualness[band] = 1 - strangeDensity / density;
      return below / density;
    });
    return { rarities, usualness };
  }
}

/** @param {number} from @param {number} to @param {number} share */
function between(from, to, share) {
  return from + (to - from) * share;
}
