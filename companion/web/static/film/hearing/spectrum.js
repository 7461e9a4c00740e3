// Cuts sound into frames, and gives the level of each frame's bands in dB, at any sample rate.

export const BANDS = 32;
export const SILENCE_DB = -110;

const FRAME_SECONDS = 0.064;
const STEP_SECONDS = 0.02;
const [LOWEST_HZ, HIGHEST_HZ] = [40, 7000];
const EVEN_BELOW_HZ = 200; // above this, bands widen with their pitch

/** @typedef {Float32Array} Levels one for each band */
/** @typedef {{ from: number, weights: Float32Array }[]} Bank */

/** @param {number} db */
export const power = (db) => Math.exp(db * (Math.LN10 / 10));
/** @param {number} power */
export const decibels = (power) => 10 * Math.log10(power);

/** @param {(band: number) => number} of */
export function eachBand(of) {
  return new Float32Array(BANDS).map((_, band) => of(band));
}

export class Spectrum {
  #rate;
  #step;
  #window;
  #pending;
  #filled = 0;
  #real;
  #imaginary;
  #cosines;
  #sines;
  #reversed;

  /** @param {number} sampleRate */
  constructor(sampleRate) {
    const length = Math.round(FRAME_SECONDS * sampleRate);
    const size = 2 ** Math.ceil(Math.log2(length));
    const scale = Math.sqrt(16 / 3 / length / size); // so that the bands add up to the sound
    this.#rate = sampleRate;
    this.#step = Math.round(STEP_SECONDS * sampleRate);
    this.#pending = new Float32Array(length);
    this.#window = this.#pending.map((_, at) => scale * Math.sin((Math.PI * at) / length) ** 2);
    this.#real = new Float64Array(size);
    this.#imaginary = new Float64Array(size);
    this.#cosines = this.#real.map((_, at) => Math.cos((2 * Math.PI * at) / size));
    this.#sines = this.#real.map((_, at) => Math.sin((2 * Math.PI * at) / size));
    this.#reversed = new Uint32Array(size);
    for (let at = 1; at < size; at++) {
      this.#reversed[at] = (this.#reversed[at >> 1] >> 1) | (at & 1 ? size >> 1 : 0);
    }
  }

  /** The middle of a frame. @param {number} frame counted from 1 */
  secondsAt(frame) {
    return ((frame - 1) * this.#step) / this.#rate + FRAME_SECONDS / 2;
  }

  /** Overlapping triangles, which measure a sound as it would be at `speed`. @returns {Bank} */
  bank(speed = 1) {
    const size = this.#real.length;
    const [low, high] = [LOWEST_HZ + EVEN_BELOW_HZ, HIGHEST_HZ + EVEN_BELOW_HZ];
    const edges = Array.from({ length: BANDS + 2 }, (_, edge) => {
      const hz = low * (high / low) ** (edge / (BANDS + 1)) - EVEN_BELOW_HZ;
      return (hz / speed / this.#rate) * size;
    });
    return edges.slice(0, BANDS).map((left, band) => {
      const [peak, right, from] = [edges[band + 1], edges[band + 2], Math.ceil(left)];
      const length = Math.max(0, Math.ceil(Math.min(right, size / 2)) - from);
      const weights = new Float32Array(length).map((_, at) =>
        Math.min((from + at - left) / (peak - left), (right - from - at) / (right - peak)),
      );
      return { from, weights };
    });
  }

  /** @param {Float32Array} samples any number, following the last @param {() => void} onFrame */
  take(samples, onFrame) {
    const pending = this.#pending;
    for (let at = 0; at < samples.length; ) {
      const part = samples.subarray(at, at + pending.length - this.#filled);
      pending.set(part, this.#filled);
      at += part.length;
      this.#filled += part.length;
      if (this.#filled < pending.length) return;
      this.#transform();
      onFrame();
      pending.copyWithin(0, this.#step);
      this.#filled -= this.#step;
    }
  }

  /** Of the latest frame. @param {Bank} bank */
  levels(bank) {
    const [real, imaginary, silence] = [this.#real, this.#imaginary, power(SILENCE_DB)];
    return eachBand((band) => {
      const { from, weights } = bank[band];
      let total = silence;
      for (let at = 0; at < weights.length; at++) {
        total += weights[at] * (real[from + at] ** 2 + imaginary[from + at] ** 2);
      }
      return decibels(total);
    });
  }

  /** A radix-2 fast Fourier transform. */
  #transform() {
    const [real, imaginary] = [this.#real.fill(0), this.#imaginary.fill(0)];
    const size = real.length;
    for (let at = 0; at < this.#pending.length; at++) {
      real[this.#reversed[at]] = this.#pending[at] * this.#window[at];
    }
    for (let half = 1, stride = size >> 1; half < size; half <<= 1, stride >>= 1) {
      for (let turn = 0; turn < half; turn++) {
        const cosine = this.#cosines[turn * stride];
        const sine = this.#sines[turn * stride];
        for (let even = turn; even < size; even += 2 * half) {
          const odd = even + half;
          const x = real[odd] * cosine + imaginary[odd] * sine;
          const y = imaginary[odd] * cosine - real[odd] * sine;
          real[odd] = real[even] - x;
          imaginary[odd] = imaginary[even] - y;
          real[even] += x;
          imaginary[even] += y;
        }
      }
    }
  }
}
