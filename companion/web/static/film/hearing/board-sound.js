// What is learned of a board: how low each band's level goes, and how far it ranges.

import { BANDS, decibels, eachBand, power, SILENCE_DB, Spectrum } from "./spectrum.js";

/** As a share of the speed that it was learned at. */
export const SPEEDS = [0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.11, 1.17, 1.24];
export const MOMENT_FRAMES = 22;
/** A band less than this above the room may hold nothing else. */
export const ABOVE_ROOM_DB = 2.5;

const QUIETEST_DB = -60;
const MOST_WAVER_DB = 5;
const MOST_RANGE_DB = 9;
const FEWEST_BANDS = 4;
const USUAL = 0.35; // below the middle, since a voice over the board only adds

/** @typedef {import("./spectrum.js").Levels} Levels */
/** @typedef {{ floors: Levels, ranges: Levels }} Moment about half a second of sound */
/** @typedef {{ floors: number[], ranges: number[] }[]} BoardSound for each of SPEEDS */
/** @typedef {"quiet" | "unsteady" | "faint"} Unfit */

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
 * @param {number} sampleRate @param {Float32Array} running two seconds of the board
 * @param {Float32Array} stopped a second or so of the room alone, which is taken out of it
 * @returns {BoardSound | Unfit}
 */
export function learn(sampleRate, running, stopped = new Float32Array(sampleRate)) {
  const unfit = whyUnfit(momentsAt([1], sampleRate, running)[0]);
  if (unfit) return unfit;
  const rooms = momentsAt(SPEEDS, sampleRate, stopped).map(usual);
  const sound = momentsAt(SPEEDS, sampleRate, running).map((moments, speed) => {
    const { floors, ranges } = usual(moments);
    const own = Array.from(floors, (level, band) => {
      const room = rooms[speed].floors[band];
      return level < room + ABOVE_ROOM_DB ? SILENCE_DB : decibels(power(level) - power(room));
    });
    return { floors: own, ranges: Array.from(ranges) };
  });
  const heard = sound[SPEEDS.indexOf(1)].floors.filter((level) => level > SILENCE_DB);
  return heard.length < FEWEST_BANDS ? "faint" : sound;
}

/** @param {any} saved @returns {saved is BoardSound} */
export function isBoardSound(saved) {
  const areLevels = (/** @type {unknown} */ levels) =>
    Array.isArray(levels) && levels.length === BANDS && levels.every(Number.isFinite);
  return SPEEDS.every((_, at) => areLevels(saved?.[at]?.floors) && areLevels(saved[at].ranges));
}

/** @param {Moment[]} moments @returns {Unfit | null} */
function whyUnfit(moments) {
  const total = (/** @type {Levels} */ levels) =>
    decibels(levels.reduce((sum, level) => sum + power(level), 0));
  const lows = Float32Array.from(moments, ({ floors }) => total(floors));
  const highs = Float32Array.from(moments, ({ floors, ranges }) =>
    total(floors.map((floor, band) => floor + ranges[band])),
  );
  if (quantile(highs, 1) < QUIETEST_DB) return "quiet";
  const level = quantile(lows, USUAL);
  const wavers = quantile(lows, 0.7) - quantile(lows, 0) > MOST_WAVER_DB;
  if (wavers || quantile(highs, USUAL) - level > MOST_RANGE_DB) return "unsteady";
  return level < QUIETEST_DB ? "quiet" : null;
}

/** @param {number[]} speeds @param {number} sampleRate @param {Float32Array} samples */
function momentsAt(speeds, sampleRate, samples) {
  const spectrum = new Spectrum(sampleRate);
  const banks = speeds.map((speed) => spectrum.bank(speed));
  /** @type {Levels[][]} */
  const bySpeed = speeds.map(() => []);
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

/** @param {Moment[]} moments @returns {Moment} */
function usual(moments) {
  const [floors, ranges] = [moments.map((each) => each.floors), moments.map((each) => each.ranges)];
  return { floors: across(floors, USUAL), ranges: across(ranges, USUAL) };
}

/** It sorts `values`. @param {Float32Array} values @param {number} share */
function quantile(values, share) {
  return values.sort()[Math.round(share * (values.length - 1))];
}
