// Magnifies a video within its frame: by pinching, dragging, a double tap or the wheel.

import { html, redraw } from "../../common/page.js";

const MOST_TIMES = 8;
const DOUBLE_TAP_TIMES = 3;
const DOUBLE_TAP_MS = 350;
const TAP_PIXELS = 12;
const WHEEL_PIXELS_TO_DOUBLE = 300;

/** In pixels, from the middle of the frame. @typedef {{ x: number, y: number }} Point */

export class Zoom {
  times = 1;

  #video;
  /** Of the picture's middle, in widths and heights of the frame, so that it outlasts a turn of the phone. */
  #offset = { x: 0, y: 0 };
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #lastTap = { x: 0, y: 0, at: -Infinity };

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.#video = video;
  }

  /** The frame, with the video in it. @param {View} over */
  view(over) {
    const lift = (/** @type {PointerEvent} */ event) => this.#fingers.delete(event.pointerId);
    return html`<div class="zoom-frame" ?data-zoomed=${this.times > 1}
      @pointerdown=${this.#touch} @pointermove=${this.#drag} @pointerup=${lift} @pointercancel=${lift}
      @wheel=${this.#wheel}>${this.#video}${over}</div>`;
  }

  /** What is at `fixed` stays there. @param {number} factor @param {Point} fixed */
  magnify(factor, fixed = { x: 0, y: 0 }) {
    const times = Math.min(MOST_TIMES, Math.max(1, this.times * factor));
    const [growth, { width, height }] = [times / this.times - 1, this.#frame()];
    this.times = times;
    this.move(
      growth * (this.#offset.x * width - fixed.x),
      growth * (this.#offset.y * height - fixed.y),
    );
    redraw();
  }

  /** No further than the picture's edge. @param {number} right @param {number} down in pixels */
  move(right, down) {
    const [{ width, height }, { videoWidth, videoHeight }] = [this.#frame(), this.#video];
    const scale = this.times * Math.min(width / videoWidth, height / videoHeight);
    const within = (offset = 0, picture = 0) => {
      const most = Math.max(0, (picture || 0) - 1) / 2;
      return Math.min(most, Math.max(-most, offset));
    };
    const x = within(this.#offset.x + right / width, (scale * videoWidth) / width);
    const y = within(this.#offset.y + down / height, (scale * videoHeight) / height);
    this.#offset = { x, y };
    this.#video.style.transform = `translate(${x * 100}%, ${y * 100}%) scale(${this.times})`;
  }

  #touch = (/** @type {On<HTMLElement, PointerEvent>} */ event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    const [point, last] = [this.#pointOf(event), this.#lastTap];
    const isSecondTap =
      !this.#fingers.size &&
      event.timeStamp - last.at < DOUBLE_TAP_MS &&
      distance(point, last) < 3 * TAP_PIXELS;
    this.#fingers.set(event.pointerId, point);
    this.#lastTap = { ...point, at: isSecondTap ? -Infinity : event.timeStamp };
    if (isSecondTap) this.magnify(this.times > 1 ? 0 : DOUBLE_TAP_TIMES, point);
  };

  #drag = (/** @type {PointerEvent} */ event) => {
    const [was, now] = [this.#fingers.get(event.pointerId), this.#pointOf(event)];
    if (!was) return;
    const other = [...this.#fingers.values()].find((finger) => finger !== was);
    this.#fingers.set(event.pointerId, now);
    if (distance(now, this.#lastTap) > TAP_PIXELS) this.#lastTap.at = -Infinity;
    if (!other) return this.move(now.x - was.x, now.y - was.y);
    const middle = { x: (was.x + other.x) / 2, y: (was.y + other.y) / 2 };
    this.magnify(distance(now, other) / (distance(was, other) || 1), middle);
    this.move((now.x - was.x) / 2, (now.y - was.y) / 2);
  };

  #wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    this.magnify(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), this.#pointOf(event));
  };

  /** @param {MouseEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { x, y, width, height } = this.#frame();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }

  #frame() {
    return (this.#video.parentElement ?? this.#video).getBoundingClientRect();
  }
}

/** @param {Point} one @param {Point} other */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
