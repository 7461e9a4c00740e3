// What is learned of a board: how low each band's level goes, and how far it ranges.

import { BANDS, decibels, eachBand, power, SILENCE_DB, Spectrum } from "./spectrum.js";

/** As a share of the speed that it was learned at. */
export const SPEEDS = [0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.11, 1.17, 1.24];
const AS_HEARD = SPEEDS.indexOf(1);
export const MOMENT_FRAMES = 22;
/** A band less than this above the room may hold nothing else. */
export const ABOVE_ROOM_DB = 2.5;

const QUIETEST_DB = -60;
const MOST_WAVER_DB = 7;
const MOST_RANGE_DB = 9;
const [FEWEST_BANDS, CLEAR_DB] = [4, 5]; // so many must stand so far above the room
const USUAL = 0.35; // below the middle, since a voice over the board only adds

/** @typedef {import("./spectrum.js").Levels} Levels */
/** @typedef {{ floors: Levels, ranges: Levels }} Moment about half a second of sound */
/** @typedef {{ floors: number[], ranges: number[] }[]} BoardSound for each of SPEEDS */
/** @typedef {"quiet" | "unsteady"} Unfit */

/** A floor shows what goes on under a voice or a bark. @param {Levels[]} frames @returns {Moment} */
export function momentOf(frames) {
  const floors = across(frames, 0.2);
  return { floors, ranges: across(frames, 0.8).map((high, band) => high - floors[band]) };
}

/** For each band, the level that `share` of `many` are below. @param {Levels[]} many @param {number} share */
export function across(many, share) {
  const column = new Float32Array(many.length);
  return eachBand((band) => {
    for (let at = 0; at < many.length; at++) column[at] = many[at][band];
    return quantile(column, share);
  });
}

/**
 * The board, with the room still in it.
 * @param {number} sampleRate @param {Float32Array} running two seconds of it
 * @returns {BoardSound | Unfit}
 */
export function learn(sampleRate, running) {
  const moments = momentsBySpeed(sampleRate, running);
  return whyUnfit(moments[AS_HEARD]) ?? moments.map(steadyPart);
}

/**
 * The board alone. It is null unless `stopped` is clearly quieter, as when the board is off.
 * @param {BoardSound} sound @param {number} sampleRate @param {Float32Array} stopped about a second
 * @returns {BoardSound | null}
 */
export function withoutRoom(sound, sampleRate, stopped) {
  const rooms = momentsBySpeed(sampleRate, stopped).map((moments) => usual(moments).floors);
  const [on, off] = [sound[AS_HEARD].floors, rooms[AS_HEARD]];
  const offInTheSame = off.filter((_, band) => on[band] > SILENCE_DB);
  const clearBands = on.filter((level, band) => level > off[band] + CLEAR_DB).length;
  if (clearBands < FEWEST_BANDS || total(on) < total(offInTheSame) + ABOVE_ROOM_DB) return null;
  return sound.map(({ floors, ranges }, speed) => ({
    floors: floors.map((level, band) => {
      const room = rooms[speed][band];
      return level < room + ABOVE_ROOM_DB ? SILENCE_DB : decibels(power(level) - power(room));
    }),
    ranges,
  }));
}

/** @param {any} saved @returns {saved is BoardSound} */
export function isBoardSound(saved) {
  const areLevels = (/** @type {unknown} */ levels) =>
    Array.isArray(levels) && levels.length === BANDS && levels.every(Number.isFinite);
  return SPEEDS.every((_, at) => areLevels(saved?.[at]?.floors) && areLevels(saved[at].ranges));
}

/** @param {Moment[]} moments @returns {Unfit | null} */
function whyUnfit(moments) {
  const lows = Float32Array.from(moments, ({ floors }) => total(floors));
  const highs = Float32Array.from(moments, ({ floors, ranges }) =>
    total(floors.map((floor, band) => floor + ranges[band])),
  );
  if (quantile(highs, 1) < QUIETEST_DB) return "quiet";
  const wavers = quantile(lows, 0.7) - quantile(lows, 0) > MOST_WAVER_DB;
  if (wavers || waveringBands(moments).length > BANDS / 2) return "unsteady";
  return quantile(lows, USUAL) < QUIETEST_DB ? "quiet" : null;
}

/** @param {number} sampleRate @param {Float32Array} samples */
function momentsBySpeed(sampleRate, samples) {
  const spectrum = new Spectrum(sampleRate);
  const banks = SPEEDS.map((speed) => spectrum.bank(speed));
  /** @type {Levels[][]} */
  const bySpeed = SPEEDS.map(() => []);
  spectrum.take(samples, () => {
    for (const [speed, bank] of banks.entries()) bySpeed[speed].push(spectrum.levels(bank));
  });
  return bySpeed.map((frames) => {
    const moments = [];
    for (let at = 0; at + MOMENT_FRAMES <= frames.length; at += 5) {
      moments.push(momentOf(frames.slice(at, at + MOMENT_FRAMES)));
    }
    return moments;
  });
}

/** Those that held a voice, or some other passing noise. @param {Moment[]} moments */
function waveringBands(moments) {
  const floors = moments.map((each) => each.floors);
  const [lows, highs, { ranges }] = [across(floors, 0), across(floors, 0.8), usual(moments)];
  return [...lows.keys()].filter(
    (band) => highs[band] - lows[band] > MOST_WAVER_DB || ranges[band] > MOST_RANGE_DB,
  );
}

/** @param {Moment[]} moments */
function steadyPart(moments) {
  const steady = usual(moments);
  for (const band of waveringBands(moments)) steady.floors[band] = SILENCE_DB;
  return steady;
}

/** @param {Moment[]} moments */
function usual(moments) {
  const [floors, ranges] = [moments.map((each) => each.floors), moments.map((each) => each.ranges)];
  return { floors: [...across(floors, USUAL)], ranges: [...across(ranges, USUAL)] };
}

/** @param {Levels | number[]} levels */
function total(levels) {
  return decibels([...levels].reduce((sum, level) => sum + power(level), 0));
}

/** It sorts `values`. @param {Float32Array} values @param {number} share */
function quantile(values, share) {
  return values.sort()[Math.round(share * (values.length - 1))];
}
