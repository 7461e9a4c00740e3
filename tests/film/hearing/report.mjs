// Prints the detector's figures. Its arguments are files of raw samples, as `report.py` writes.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { measure, NOISE_SECONDS } from "./measure.mjs";
import { MOTORS, NOISES, part, RATE, randomFrom } from "./sounds.mjs";

const [runs, ...paths] = process.argv.slice(2);
const random = randomFrom(2718);
const several = (make, length) => Array.from({ length }, () => make(random, NOISE_SECONDS));

let [motors, noises] = [[], []];
for (const path of paths) {
  const samples = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
  if (basename(path).startsWith("motor")) motors.push(samples);
  else {
    for (let at = 0; at + NOISE_SECONDS <= samples.length / RATE + 0.1; at += NOISE_SECONDS) {
      noises.push(part(samples, at, NOISE_SECONDS));
    }
  }
}
if (!motors.length) motors = Object.values(MOTORS).flatMap((make) => several(make, 3));

function report(name, noises, options) {
  const count = measure(motors, noises, { runs: Number(runs), ...options });
  const share = (some) => `${((100 * some) / count.runs).toFixed(1)}%`;
  console.log(
    `${name}: of ${count.runs} runs, ${share(count.heard)} heard and ${share(count.onTime)} within`,
    `100 ms; ${count.mistaken} of ${count.noises} noises taken for a run; a start told in`,
    `${count.delay?.toFixed(2)} s (99%: ${count.longDelay?.toFixed(2)} s), and a stop in`,
    `${count.endDelay?.toFixed(2)} s; ${count.unlearned} of ${motors.length} motors not learned`,
  );
}

if (noises.length) {
  report("The folder's noises", noises);
  report("The same, at other speeds", noises, { varies: true });
} else {
  for (const [name, make] of Object.entries(NOISES)) {
    const made = several(make, 10);
    report(`Made-up ${name}, all along`, made, { isConstant: true });
    report(`Made-up ${name}, just begun`, made);
  }
}
