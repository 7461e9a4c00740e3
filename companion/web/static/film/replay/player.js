// Plays the clips of one play in turn. Every page's replay is one of these.

import { BoxError, get, linkTo } from "../../common/api.js";
import { redraw } from "../../common/page.js";
import { copyPicture } from "./stills.js";

export const SLOW_SPEED = 0.25;
const BEFORE_SECONDS = 0.5;
const AFTER_SECONDS = 1;
const USUAL_FRAME_SECONDS = 1 / 30;
const CANNOT_PLAY = "The clip did not come from the box, or this browser cannot play its kind.";

export class Player {
  /** It is muted, since a camera's microphone would take the sound for the board. */
  video = Object.assign(document.createElement("video"), {
    muted: true,
    playsInline: true,
    preload: "auto",
    disableRemotePlayback: true,
  });
  /** @type {Api.Clip[]} */
  clips = [];
  /** The one in the video. @type {Api.Clip | undefined} */
  clip;
  /** As it has been asked to, though the picture may not have come yet. */
  isPlaying = false;

  /** When each frame of that clip begins, once that has been asked for. @type {Promise<number[]> | undefined} */
  #frames;
  /** Where to go once the clip has loaded. */
  #openAt = 0;
  #steps = Promise.resolve();

  /** @param {() => unknown} onEnd called when the last clip has ended, or will not play */
  constructor(onEnd = () => {}) {
    const { video } = this;
    const goOn = () => {
      const next = this.#neighbor(1);
      if (next) this.play(next);
      else onEnd();
    };
    video.addEventListener("loadedmetadata", () => this.seek(this.#openAt));
    video.addEventListener("ended", () => this.isPlaying && this.#stopped(goOn));
    video.addEventListener("error", () => this.isPlaying && this.#stopped(goOn));
    for (const news of ["loadeddata", "seeked", "error"]) video.addEventListener(news, redraw);
  }

  get problem() {
    return this.video.error ? CANNOT_PLAY : "";
  }

  get speed() {
    return this.video.playbackRate;
  }

  set speed(speed) {
    this.video.playbackRate = this.video.defaultPlaybackRate = speed;
  }

  get seconds() {
    return this.video.readyState ? this.video.currentTime : this.#openAt;
  }

  /** The seconds into the clip that are worth seeing. A browser's WebM does not say how long it is. */
  get span() {
    const { run_start_seconds: start = 0, run_end_seconds: end = 0 } = this.clip ?? {};
    return { from: Math.max(0, start - BEFORE_SECONDS), to: end + AFTER_SECONDS };
  }

  /** From the clip's beginning, and on through those after it. */
  play(clip = this.clips[0]) {
    this.#open(clip);
    this.seek(this.span.from);
    this.#resume();
  }

  /** Shows the moment at which the board stopped. @param {Api.Clip} clip */
  showStop(clip) {
    this.pause();
    this.#open(clip);
    this.seek(clip.run_end_seconds);
  }

  pause() {
    this.isPlaying = false;
    this.video.pause();
  }

  playOrPause() {
    if (this.isPlaying) this.pause();
    else if (this.video.ended || this.problem) this.play(this.#neighbor(1));
    else this.#resume();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.#openAt = seconds;
    if (this.video.readyState) this.video.currentTime = seconds;
  }

  /** To the next frame or the one before, which may be another run's. @param {1 | -1} direction */
  step(direction) {
    this.pause();
    this.#steps = this.#steps.then(() => this.#step(direction)).then(redraw);
  }

  /** Pauses, and copies the frame once it has come. Null if none does. */
  async still() {
    const { video } = this;
    this.pause();
    await this.#steps;
    const isThere = () => !video.seeking && video.readyState >= video.HAVE_CURRENT_DATA;
    while (this.clip && !video.error && !isThere()) await new Promise(requestAnimationFrame);
    return isThere() ? copyPicture(video) : null;
  }

  /** Lets go of the clip, and of the connection that was fetching it. */
  close() {
    this.pause();
    [this.clips, this.clip] = [[], undefined];
    this.video.removeAttribute("src");
    this.video.load();
  }

  /** @param {1 | -1} direction */
  async #step(direction) {
    const frames = await this.#frameTimes();
    if (!this.clip) return;
    if (!frames.length) return this.seek(this.seconds + direction * USUAL_FRAME_SECONDS);
    const shown = Math.max(0, frames.filter((time) => time <= this.seconds).length - 1);
    const [wanted, neighbor] = [shown + direction, this.#neighbor(direction)];
    if (wanted in frames) return this.seek(middleOf(frames, wanted));
    if (!neighbor) return;
    this.#open(neighbor);
    const others = await this.#frameTimes();
    if (others.length) this.seek(middleOf(others, direction > 0 ? 0 : others.length - 1));
  }

  /** A browser cannot say when the next frame is, and they come unevenly, so the box reads that. */
  #frameTimes() {
    if (!this.clip) return [];
    this.#frames ??= get("/api/games/{id}/clips/{file}/frames", valuesOf(this.clip)).then(
      (reply) => reply.seconds,
      (error) => {
        if (!(error instanceof BoxError)) throw error;
        this.#frames = undefined;
        return [];
      },
    );
    return this.#frames;
  }

  /** @param {Api.Clip} clip */
  #open(clip) {
    if (isSame(clip, this.clip) && !this.problem) return;
    [this.clip, this.#frames, this.#openAt] = [clip, undefined, 0];
    this.video.src = addressOf(clip);
  }

  #resume() {
    this.isPlaying = true;
    // A phone that is saving power plays only at a tap. Any other failure is the video's error.
    this.video.play().catch(({ name }) => name === "NotAllowedError" && this.#stopped());
  }

  #stopped(then = () => {}) {
    this.isPlaying = false;
    then();
    redraw();
  }

  /** @param {1 | -1} direction @returns {Api.Clip | undefined} */
  #neighbor(direction) {
    return this.clips[this.clips.findIndex((each) => isSame(each, this.clip)) + direction];
  }
}

/** @param {Api.Clip} clip */
export function addressOf(clip) {
  return linkTo("/api/games/{id}/clips/{file}", valuesOf(clip));
}

/** @param {Api.Clip | undefined} one @param {Api.Clip | undefined} other */
export function isSame(one, other) {
  return one?.game === other?.game && one?.file === other?.file;
}

/** @param {Api.Clip} clip */
function valuesOf({ game, file }) {
  return { id: game, file };
}

/** Browsers round a seek, so one to a frame's very start may show the frame before. @param {number[]} frames @param {number} place */
function middleOf(frames, place) {
  return (frames[place] + (frames[place + 1] ?? frames[place] + 0.002)) / 2;
}
