// The camera and the microphone. Once started, they are opened again whenever they are lost.

import { redraw } from "../../common/page.js";

/** A steady hum is just what these three would remove. */
export const MICROPHONE = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
};
const PICTURE = { width: 1280, height: 720, frameRate: 30 };
const REOPEN_MS = 3000;
const [IS_ON, CHOSEN] = ["camera is on", "chosen camera"];
/** @type {WordsFor<string>} */
const CURES = {
  NotAllowedError:
    "The browser was not allowed the camera and the microphone. Allow both, from the icon beside this page's address, and try again.",
  NotFoundError: "This device has no camera, or no microphone. It needs both.",
  NotReadableError: "Another program has the camera. Close it, and try again.",
};

/** Null while the camera is off. @type {MediaStream | null} */
export let stream = null;
/** Whether it should be filming. A reload does not change that. */
export let isOn = sessionStorage.getItem(IS_ON) === "true";
/** Why it could not be opened. */
export let problem = "";
/** @type {MediaDeviceInfo[]} */
export let cameras = [];

/** @type {((stream: MediaStream | null) => unknown)[]} */
const listeners = [];
let [isOpening, hadPictureAt] = [false, 0];

/** Calls `listener` whenever the camera starts, stops or is opened again. @param {typeof listeners[0]} listener */
export function onStream(listener) {
  listeners.push(listener);
}

/** A phone mutes the picture when it locks, or takes a call. */
export function hasPicture() {
  const isLive = stream?.getTracks().every((track) => track.readyState === "live");
  return Boolean(isLive && !stream?.getVideoTracks()[0].muted);
}

export async function start() {
  if (isOpening) return;
  turn(true);
  await open();
  if (!stream) turn(false);
}

export function stop() {
  turn(false);
  use(null);
}

/** @param {string} deviceId */
export function choose(deviceId) {
  localStorage.setItem(CHOSEN, deviceId);
  open();
}

export function reopenIfLost() {
  if (hasPicture()) hadPictureAt = performance.now();
  else if (isOn && performance.now() > hadPictureAt + REOPEN_MS) open();
}

async function open() {
  if (isOpening) return;
  isOpening = true;
  use(null); // a phone gives one camera at a time
  try {
    const opened = await ask(localStorage.getItem(CHOSEN));
    problem = "";
    use(opened);
    if (!isOn) use(null); // it was stopped meanwhile
    const devices = await navigator.mediaDevices.enumerateDevices();
    cameras = devices.filter(({ kind }) => kind === "videoinput");
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    problem = CURES[name] ?? `The camera would not start (${message || name}).`;
  } finally {
    [isOpening, hadPictureAt] = [false, performance.now()];
    redraw();
  }
}

/** @param {string | null} chosen @returns {Promise<MediaStream>} */
function ask(chosen) {
  const which = chosen ? { deviceId: { exact: chosen } } : { facingMode: "environment" };
  return navigator.mediaDevices
    .getUserMedia({ video: { ...PICTURE, ...which }, audio: MICROPHONE })
    .catch((error) => {
      const isUnplugged = chosen && ["OverconstrainedError", "NotFoundError"].includes(error.name);
      // In mid-game, another camera would film the wrong thing with nobody there to see.
      if (isUnplugged && !cameras.length) return ask(null);
      throw isUnplugged ? new Error("it is unplugged") : error;
    });
}

/** @param {boolean} on */
function turn(on) {
  isOn = on;
  if (!on) cameras = [];
  sessionStorage.setItem(IS_ON, `${on}`);
  redraw();
}

/** @param {MediaStream | null} opened */
function use(opened) {
  const last = stream;
  if (opened === last) return;
  stream = opened;
  for (const listener of listeners) listener(stream);
  for (const track of last?.getTracks() ?? []) track.stop();
  redraw();
}
