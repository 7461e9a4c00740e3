// Runs on the audio thread, and passes the microphone's samples on to the page. Unlike a timer,
// it is not slowed when the page is in a tab behind the referee's.

const CHUNK_SAMPLES = 2048;

// TypeScript has no types for the audio thread's globals.
const { AudioWorkletProcessor, registerProcessor } = Object(globalThis);

registerProcessor(
  "samples",
  class extends AudioWorkletProcessor {
    #chunk = new Float32Array(CHUNK_SAMPLES);
    #filled = 0;

    /** @param {Float32Array[][]} inputs */
    process([[samples]]) {
      for (const sample of samples ?? []) {
        this.#chunk[this.#filled++] = sample;
        if (this.#filled < CHUNK_SAMPLES) continue;
        this.port.postMessage(this.#chunk);
        this.#filled = 0;
      }
      return true;
    }
  },
);
