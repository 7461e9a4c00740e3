// Mixes motors into rooms, and counts what the detector makes of them. It has no files of its own.

import { learn, withoutRoom } from "../../../companion/web/static/film/hearing/board-sound.js";
import { Detector } from "../../../companion/web/static/film/hearing/detector.js";
import { add, faster, leveled, part, quiet, RATE, randomFrom, silence } from "./sounds.mjs";

export const NOISE_SECONDS = 5;
const LEAD_SECONDS = 1;
const CHUNK_SECONDS = 0.04;

/** Each run, with when its start and its end were told. */
export function runsIn(track, sound, rate = RATE) {
  const [detector, runs, chunk] = [new Detector(rate, sound), [], Math.round(CHUNK_SECONDS * rate)];
  for (let at = 0, last = null; at < track.length; at += chunk, last = detector.run) {
    detector.hear(track.subarray(at, at + chunk));
    const [{ run }, now] = [detector, (at + chunk) / rate];
    if (run === last) continue;
    if (run.ended === null) runs.push({ ...run, toldAt: now });
    else Object.assign(runs.at(-1), run, { endToldAt: now });
  }
  return runs;
}

/**
 * Each motor is learned from its first two seconds, and run from the rest, for one to two
 * seconds, into each noise. Both are equally loud. A noise begins after a second of quiet, unless
 * it `isConstant`. With `varies`, each run is up to a fifth faster or slower, and 5 dB louder or
 * softer.
 */
export function measure(motors, noises, { runs = 1, varies = false, isConstant = false } = {}) {
  const random = randomFrom(7);
  const lead = isConstant ? 0 : LEAD_SECONDS;
  const still = quiet(random, lead + NOISE_SECONDS);
  const rooms = noises.map((noise) => add(still.slice(), leveled(noise), lead));
  const count = { unlearned: 0, runs: 0, heard: 0, onTime: 0, noises: 0, mistaken: 0 };
  const [delays, endDelays] = [[], []];
  for (const motor of motors.map((each) => leveled(each))) {
    const running = learn(RATE, add(part(still, 0, 2).slice(), motor));
    const sound = typeof running !== "string" && withoutRoom(running, RATE, part(still, 2, 1));
    if (!sound) {
      count.unlearned++;
      continue;
    }
    for (const room of rooms) {
      count.noises++;
      if (runsIn(room, sound).length) count.mistaken++;
      for (let run = 0; run < runs; run++) {
        const knob = varies ? random(-1, 1) : 0;
        const rest = faster(motor.subarray(2 * RATE), 1.2 ** knob);
        const [at, seconds] = [random(1, lead + 2.5), random(1, 2)];
        const piece = part(rest, random(0, rest.length / RATE - seconds), seconds);
        const track = add(add(silence(at + seconds + 0.6), room), piece, at, 5 * knob);
        const heard = runsIn(track, sound).find(
          ({ began, ended }) => began < at + seconds && (ended ?? Infinity) > at,
        );
        count.runs++;
        if (!heard) continue;
        count.heard++;
        if (Math.abs(heard.began - at) <= 0.1) count.onTime++;
        delays.push(heard.toldAt - at);
        endDelays.push((heard.endToldAt ?? Infinity) - at - seconds);
      }
    }
  }
  const among = (all, share) => all.sort((a, b) => a - b)[Math.floor(share * all.length)];
  return { ...count, delay: among(delays, 0.5), longDelay: among(delays, 0.99), endDelay: among(endDelays, 0.5) };
}
