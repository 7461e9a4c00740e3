// The detector and the listener, on made-up sound. `test_listening.py` runs this in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isBoardSound, learn } from "../../../companion/web/static/film/hearing/board-sound.js";
import { Listener } from "../../../companion/web/static/film/hearing/listener.js";
import { measure, runsIn } from "./measure.mjs";
import * as sounds from "./sounds.mjs";

const { add, faster, horn, leveled, MOTORS, NOISES, part, quiet, RATE, randomFrom } = sounds;
const CLOCK = 500; // when the listener's first sample is heard

const random = randomFrom(1);
const motors = Object.values(MOTORS).map((make) => leveled(make(random, 8)));
const learned = motors.map((motor) => learn(RATE, part(motor, 0, 2)));
const [, motor] = motors;
const [, sound] = learned;
const fan = leveled(NOISES.fan(random, 30));

/** A quiet room, with each `[sound, at, seconds, db]` in it. */
function track(seconds, ...parts) {
  const all = quiet(random, seconds);
  for (const [sound, at, length, db] of parts) add(all, part(sound, 0, length), at, db);
  return all;
}

function assertRuns(runs, wanted) {
  const times = runs.flatMap(({ began, ended }) => [began, ended]);
  assert.equal(runs.length, wanted.length, `${times}`);
  assert.ok(wanted.flat().every((at, index) => Math.abs(times[index] - at) < 0.1), `${times}`);
}

/** Returns its reports. */
function listen(listener, samples) {
  const reports = [];
  for (let at = 0; at < samples.length; at += 800) {
    reports.push(listener.hear(samples.subarray(at, at + 800), CLOCK + (at + 800) / RATE));
  }
  return reports.filter(Boolean);
}

function taught(samples, before = null) {
  const listener = new Listener(RATE, before);
  listener.learn();
  return { listener, reports: listen(listener, samples) };
}

test("under a voice as loud, runs are heard on time, and the voice is none", () => {
  const voices = Array.from({ length: 8 }, () => NOISES.speech(random, 5));
  const { runs, onTime, mistaken } = measure(motors, voices);
  assert.deepEqual([runs, onTime, mistaken], [24, 24, 0]);
});

test("a board that is turned up or down is still heard", () => {
  for (const [index, sound] of learned.entries()) {
    const [down, up] = [0.83, 1.2].map((speed) => faster(motors[index], speed));
    assertRuns(runsIn(track(5, [down, 1, 1, -5], [up, 3, 1, 7]), sound), [[1, 2], [3, 4]]);
  }
});

test("runs half a second apart are told apart, and a flick of the switch is none", () => {
  const heard = runsIn(track(8, [motor, 1, 1], [motor, 2.5, 2], [motor, 6, 0.2]), sound);
  assertRuns(heard, [[1, 2], [2.5, 4.5]]);
});

test("what is learned at one sample rate is heard at another", () => {
  for (const rate of [22050, 44100, 96000]) {
    assertRuns(runsIn(faster(track(3, [motor, 1, 1]), RATE / rate), sound, rate), [[1, 2]]);
  }
});

test("our horn neither begins a run, nor ends one, nor lengthens it", () => {
  for (const [index, sound] of learned.entries()) {
    for (const db of [-10, 0, 15]) {
      const horns = [1, 5].map((at) => [horn(), at, 1.8, db]);
      assertRuns(runsIn(track(7.5, ...horns, [motors[index], 4, 2]), sound), [[4, 6]]);
    }
  }
});

test("a fan hides no run, and a run ends when the fan stops with it", () => {
  const heard = runsIn(track(9, [fan, 0, 7], [motor, 2, 1.5], [motor, 5, 2]), sound);
  assertRuns(heard, [[2, 3.5], [5, 7]]);
});

test("a run that a din drowns out, or that never stops, ends by itself", () => {
  const din = leveled(sounds.silence(6).map(() => random(-1, 1)), 30);
  assert.ok(runsIn(track(8, [motor, 1, 1], [din, 2, 6]), sound)[0].ended < 6);
  const endless = runsIn(track(66, [leveled(MOTORS.hum(randomFrom(1), 65)), 1, 65]), learned[0]);
  assert.deepEqual(endless.map(({ ended }) => Math.round(ended)), [61]);
});

test("it learns a board that is switched on late, and then reports each run on its own clock", () => {
  const { listener, reports } = taught(track(12, [motor, 1, 3], [motor, 8, 2]));
  assert.deepEqual([listener.step, listener.problem], ["listening", null]);
  assert.ok(isBoardSound(JSON.parse(JSON.stringify(listener.sound))));
  assert.ok(reports.find(({ began }) => began).learning);
  assertRuns([reports.at(-1)], [[CLOCK + 8, CLOCK + 10]]);
  const first = reports.find(({ began }) => began > CLOCK + 7);
  assert.ok(!first.learning && first.now < CLOCK + 8.7);
  assert.ok(reports.slice(1).every(({ now }, index) => now - reports[index].now < 1.1));
});

test("the board may be switched off the moment that it is learned", () => {
  const { listener } = taught(track(4, [motor, 0, 2]));
  assert.deepEqual([listener.step, listener.problem], ["listening", null]);
});

test("a fan that blew during the lesson need not blow afterwards", () => {
  const { reports } = taught(track(12, [fan, 0, 6, -6], [motors[0], 0, 3], [motors[0], 9, 2]));
  assertRuns([reports.at(-1)], [[CLOCK + 9, CLOCK + 11]]);
});

test("it says why it learned nothing, and keeps what it knew", () => {
  const lessons = {
    quiet: track(6),
    unsteady: track(6, [leveled(NOISES.speech(random, 6)), 0, 6]),
    endless: track(26, [fan, 0, 26]),
  };
  for (const [problem, samples] of Object.entries(lessons)) {
    const { listener } = taught(samples, sound);
    assert.deepEqual([listener.problem, listener.isRunning], [problem, false]);
    assert.equal(listener.sound, sound);
  }
});

test("a like board is no run, and is told of if it is nearly as loud", () => {
  for (const [db, crowded] of [[-9, true], [-20, false]]) {
    const reports = listen(new Listener(RATE, sound), track(9, [motor, 1, 8, db], [motor, 5, 2]));
    assert.ok(reports.every(({ began }) => !(began < CLOCK + 4.9)));
    assertRuns([reports.at(-1)], [[CLOCK + 5, CLOCK + 7]]);
    assert.equal(reports.at(-1).crowded, crowded);
  }
});

test("something else that was saved is not taken for a board's sound", () => {
  for (const saved of [null, 5, "text", [], sound.slice(1), sound.map(() => ({ floors: [1] }))]) {
    assert.equal(isBoardSound(saved), false);
  }
});
