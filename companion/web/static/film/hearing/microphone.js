// The microphone's samples: the camera's while that is on, and otherwise from a stream of its own.

import * as camera from "../camera/devices.js";

const REOPEN_MS = 3000;

export class Microphone {
  #audio = new AudioContext();
  /** @type {AudioWorkletNode | undefined} */
  #worklet;
  /** @type {MediaStreamAudioSourceNode | undefined} */
  #source;
  /** @type {MediaStream | undefined} */
  #own;
  #isAsking = false;
  #reopening = 0;

  get sampleRate() {
    return this.#audio.sampleRate;
  }

  /** A browser may want a tap first, as after a reload. */
  get isAsleep() {
    return this.#audio.state !== "running";
  }

  /** Throws as `getUserMedia` does. @param {(samples: Float32Array) => void} onSamples */
  async open(onSamples) {
    await this.#audio.audioWorklet.addModule("/static/film/hearing/samples-worklet.js");
    const mono = /** @type {const} */ ({ channelCount: 1, channelCountMode: "explicit" });
    this.#worklet = new AudioWorkletNode(this.#audio, "samples", mono);
    // A muted microphone gives silence, which would pass for a board at rest.
    this.#worklet.port.onmessage = ({ data }) => this.#isLive() && onSamples(data);
    this.#worklet.connect(this.#audio.destination); // it is silent, but Safari runs no loose node
    await this.#connect();
    this.#reopening = setInterval(() => this.reconnect(), REOPEN_MS);
  }

  /** Follows the camera, and takes back a microphone that was lost. */
  reconnect() {
    return this.#connect().catch(() => {}); // the next try may work
  }

  close() {
    clearInterval(this.#reopening);
    this.#worklet?.port.close();
    this.#worklet = undefined;
    this.#letGo();
    this.#audio.close();
  }

  async #connect() {
    if (!this.#worklet || this.#isAsking) return;
    // A phone mutes one stream when another is opened.
    if (camera.isOn || !this.#isLive()) this.#letGo();
    if (!camera.isOn && !this.#own) await this.#ask();
    const stream = camera.isOn ? camera.stream : this.#own;
    if (!this.#worklet) return this.#letGo(); // it was closed meanwhile
    if (stream && stream !== this.#source?.mediaStream) {
      this.#source?.disconnect();
      this.#source = this.#audio.createMediaStreamSource(stream);
      this.#source.connect(this.#worklet);
    }
    this.#audio.resume();
  }

  async #ask() {
    this.#isAsking = true;
    try {
      this.#own = await navigator.mediaDevices.getUserMedia({ audio: camera.MICROPHONE });
    } finally {
      this.#isAsking = false;
    }
  }

  #isLive() {
    const track = this.#source?.mediaStream.getAudioTracks()[0];
    return track?.readyState === "live" && !track.muted;
  }

  #letGo() {
    for (const track of this.#own?.getTracks() ?? []) track.stop();
    this.#own = undefined;
  }
}
