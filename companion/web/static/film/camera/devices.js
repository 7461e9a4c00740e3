// The camera and the microphone.

import { redraw } from "../../common/page.js";

/** A steady hum is just what these three would remove. */
export const MICROPHONE = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
};
const PICTURE = { width: 1280, height: 720, frameRate: 30, facingMode: "environment" };

/** Null while the camera is off. @type {MediaStream | null} */
export let stream = null;

/** @type {((stream: MediaStream | null) => unknown)[]} */
const listeners = [];

/** Calls `listener` whenever the camera starts, stops or is opened again. @param {typeof listeners[0]} listener */
export function onStream(listener) {
  listeners.push(listener);
}

export async function start() {
  use(await navigator.mediaDevices.getUserMedia({ video: PICTURE, audio: MICROPHONE }));
}

export function stop() {
  use(null);
}

/** @param {MediaStream | null} opened */
function use(opened) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = opened;
  for (const listener of listeners) listener(stream);
  redraw();
}
