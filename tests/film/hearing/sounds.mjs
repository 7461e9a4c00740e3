// Made-up motors and noises, the same for the same seed. None is a recording.

export const RATE = 16000;
export const LOUDNESS = 0.05;
const TURN = 2 * Math.PI;

/** Gives numbers between `low` and `high`. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  };
}

export const silence = (seconds) => new Float32Array(Math.round(seconds * RATE));
export const part = (sound, from, seconds) =>
  sound.subarray(Math.round(from * RATE), Math.round((from + seconds) * RATE));

/** At `db` above the usual loudness. */
export function leveled(sound, db = 0) {
  const mean = sound.reduce((total, each) => total + each * each, 0) / sound.length;
  const gain = (LOUDNESS * 10 ** (db / 20)) / (Math.sqrt(mean) || 1);
  return sound.map((each) => each * gain);
}

/** Adds `sound` to `track`. */
export function add(track, sound, seconds = 0, db = 0) {
  const [from, gain] = [Math.round(seconds * RATE), 10 ** (db / 20)];
  const length = Math.min(sound.length, track.length - from);
  for (let at = 0; at < length; at++) track[from + at] += gain * sound[at];
  return track;
}

/** As a tape that is played faster. */
export function faster(sound, speed) {
  return new Float32Array(Math.floor((sound.length - 3) / speed)).map((_, index) => {
    const at = Math.floor(index * speed);
    const t = index * speed - at;
    const [a, b, c, d] = [sound[at], sound[at + 1], sound[at + 2], sound[at + 3]];
    return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
  });
}

const made = (seconds, at) => silence(seconds).map((_, index) => at(index / RATE));
const hiss = (random, seconds) => made(seconds, () => random(-1, 1));

function ringing(sound, hz, width) {
  const keep = Math.exp((-Math.PI * width) / RATE);
  const turn = 2 * keep * Math.cos((TURN * hz) / RATE);
  let [last, before] = [0, 0];
  return sound.map((each) => {
    const next = each + turn * last - keep * keep * before;
    before = last;
    last = next;
    return next;
  });
}

function muffled(sound, hz) {
  const share = 1 - Math.exp((-TURN * hz) / RATE);
  let last = 0;
  return sound.map((each) => (last += share * (each - last)));
}

/** Through a few resonances, as of a metal sheet or a throat. */
function resonating(random, sound, pitches, width) {
  const track = new Float32Array(sound.length);
  for (const hz of pitches) add(track, leveled(ringing(sound, hz, width), random(-9, 0)));
  return leveled(track);
}

/** `shape` gives one cycle, from its phase between 0 and 1. */
function cycles(seconds, hzAt, shape) {
  let phase = 0;
  return made(seconds, (t) => shape((phase = (phase + hzAt(t) / RATE) % 1)));
}

function harmonics(random, count, fall) {
  const parts = Array.from({ length: count }, (_, n) => [random(0.2, 1) / (n + 1) ** fall, random()]);
  const cycle = new Float32Array(4096).map((_, at) =>
    parts.reduce((sum, [size, lag], n) => sum + size * Math.sin(TURN * ((n + 1) * (at / 4096) + lag)), 0),
  );
  return (phase) => cycle[Math.floor(phase * 4096)];
}

function board(random, seconds, hzAt, rattleDb) {
  const hum = cycles(seconds, hzAt, harmonics(random, 30, random(0.7, 1.6)));
  const knocks = cycles(seconds, hzAt, (phase) => Math.exp(-6 * phase) * random(-1, 1));
  const pitches = [random(400, 900), random(1000, 2500), random(2500, 5500)];
  return add(leveled(hum), resonating(random, knocks, pitches, 500), 0, rattleDb);
}

const mains = (random) => [50, 60, 100, 120][Math.floor(random(0, 4))];

export const MOTORS = {
  hum(random, seconds) {
    const hz = mains(random);
    return board(random, seconds, () => hz, random(-30, -18));
  },
  rattle(random, seconds) {
    const hz = mains(random);
    return board(random, seconds, () => hz, random(-6, 6));
  },
  wobble(random, seconds) {
    const [hz, beat] = [random(70, 170), random(0.7, 4)];
    const hzAt = (t) => hz * (1 + 0.03 * Math.sin(TURN * beat * t));
    const sound = board(random, seconds, hzAt, random(-15, 0));
    return sound.map((each, at) => each * (1 + 0.2 * Math.sin((TURN * beat * 1.3 * at) / RATE)));
  },
};

function swelling(sound) {
  return sound.map((each, at) => each * Math.sqrt(Math.sin((Math.PI * at) / sound.length)));
}

function speech(random, seconds) {
  const [track, voice] = [silence(seconds), random(95, 240)];
  for (let at = random(0, 0.3); at < seconds; ) {
    const [length, hz, glide] = [random(0.1, 0.4), voice * random(0.85, 1.25), random(-0.6, 0.6)];
    const throat = cycles(length, (t) => hz * (1 + glide * t), (phase) => phase - 0.5 + random(-0.03, 0.03));
    const vowel = resonating(random, throat, [random(300, 800), random(900, 2200), random(2400, 3200)], 110);
    add(track, swelling(vowel), at, random(-6, 3));
    if (random() < 0.4) add(track, swelling(resonating(random, hiss(random, 0.09), [5000], 2000)), at + length, -10);
    at += length + (random() < 0.2 ? random(0.2, 0.6) : random(0, 0.06));
  }
  return track;
}

export const NOISES = {
  speech,
  music(random, seconds) {
    const [track, beat, tone] = [silence(seconds), random(0.25, 0.6), harmonics(random, 8, 1.2)];
    const fading = (sound, rate) => sound.map((each, at) => each * Math.exp((-rate * at) / RATE));
    for (let at = 0; at < seconds; at += beat) {
      for (const lowest of [55, 220, 330]) {
        const hz = lowest * 2 ** (Math.floor(random(0, 12)) / 12);
        add(track, fading(cycles(2 * beat, () => hz, tone), 3), at);
      }
      add(track, fading(hiss(random, 0.2), 25), at);
    }
    return track;
  },
  fan(random, seconds) {
    const hz = random(25, 200);
    const blades = cycles(seconds, () => hz, harmonics(random, 5, 1.5));
    return add(leveled(muffled(hiss(random, seconds), random(100, 1500))), leveled(blades), 0, -10);
  },
  crowd(random, seconds) {
    const track = silence(seconds);
    for (let voice = 0; voice < 5; voice++) add(track, speech(random, seconds));
    return track;
  },
};

/** The pages' longest horn. */
export function horn() {
  const odd = [1, 3, 5, 7, 9, 11];
  return leveled(made(1.8, (t) => odd.reduce((sum, n) => sum + Math.sin(TURN * 660 * n * t) / n, 0)));
}

/** What a microphone gives in a quiet room. */
export const quiet = (random, seconds) => leveled(muffled(hiss(random, seconds), 300), -36);
