// Joins the microphone, the listener and the table, and keeps what was learned.

import { BoxError, randomId, TABLE_PATH } from "../../common/api.js";
import { onState, state } from "../../common/live.js";
import { redraw } from "../../common/page.js";
import { onStream } from "../camera/devices.js";
import { postAsCamera } from "../camera/key.js";
import { isBoardSound } from "./board-sound.js";
import { Listener } from "./listener.js";
import { Microphone } from "./microphone.js";

const [SOUND, IS_ON] = [`board's sound ${TABLE_PATH}`, `is listening ${TABLE_PATH}`];
const REDRAW_SECONDS = 0.1;
const DEAF_SECONDS = 2;
const RELOAD_SECONDS = 5; // the table may wait so long for the page that this one replaced
/** @type {WordsFor<string>} */
const CURES = {
  NotAllowedError:
    "The browser was not allowed the microphone. Allow it, from the icon beside this page's address, and try again.",
  NotFoundError: "This device has no microphone.",
  NotReadableError: "Another program has the microphone. Close it, and try again.",
};

export let sound = savedSound();
/** Null unless the microphone is on. @type {Listener | null} */
export let listener = null;
/** Why the last try learned nothing. @type {Listener["problem"]} */
export let unlearned = null;
/** Why the microphone would not open, or the table will not hear this page. */
export let trouble = "";

/** @type {Microphone | null} */
let microphone = null;
const id = randomId();
const now = () => performance.now() / 1000;
let [heardAt, drawnAt] = [0, 0];

export function needsHearing() {
  return !state.is_hub && !state.has_box;
}

/** Goes on after a reload, and begins with the camera, whose clips follow what is heard. */
export function listenWhenWanted() {
  const wish = () => sessionStorage.getItem(IS_ON);
  onState((_, previous) => !previous && wish() === "true" && start());
  onStream((stream) => {
    if (microphone) microphone.reconnect();
    else if (stream && state && wish() !== "false") start();
  });
  addEventListener("click", () => microphone?.isAsleep && microphone.reconnect());
  setInterval(() => listener && redraw(), DEAF_SECONDS * 1000);
}

/** Why nothing comes from the microphone. @returns {"asleep" | "lost" | null} */
export function deafness() {
  if (!microphone || now() < heardAt + DEAF_SECONDS) return null;
  return microphone.isAsleep ? "asleep" : "lost";
}

export async function learn() {
  await open();
  listener?.learn();
  unlearned = null;
}

export async function start() {
  if (sound && needsHearing()) await open();
}

export function stop() {
  sessionStorage.setItem(IS_ON, "false");
  if (listener) tell({ now: now(), leaving: true });
  microphone?.close();
  [microphone, listener, trouble] = [null, null, ""];
  redraw();
}

async function open() {
  if (microphone) return;
  microphone = new Microphone();
  heardAt = Infinity; // the browser may be asking
  try {
    await microphone.open(hear);
    [listener, trouble, heardAt] = [new Listener(microphone.sampleRate, sound), "", now()];
    sessionStorage.setItem(IS_ON, "true");
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    stop();
    trouble = CURES[name] ?? `The microphone would not start (${message || name}).`;
  }
  redraw();
}

/** @param {Float32Array} samples */
function hear(samples) {
  if (!listener) return;
  heardAt = now();
  const report = listener.hear(samples, heardAt);
  if (report) tell(report);
  unlearned = listener.problem;
  if (listener.sound !== sound) {
    sound = listener.sound;
    localStorage.setItem(SOUND, JSON.stringify(sound));
  }
  if (listener.step === "idle" && unlearned) stop();
  if (heardAt > drawnAt + REDRAW_SECONDS) {
    drawnAt = heardAt;
    redraw();
  }
}

/** The next report makes up for one that is lost. @param {Omit<Api.Heard, "listener">} report */
async function tell(report) {
  try {
    await postAsCamera("/api/camera/heard", { listener: id, ...report });
    if (listener) trouble = "";
  } catch (error) {
    if (!(error instanceof BoxError)) throw error;
    const isBehindItself = error.status === 409 && now() < RELOAD_SECONDS;
    if (listener && error.code !== "no_answer" && !isBehindItself) trouble = error.message;
  }
}

function savedSound() {
  try {
    const saved = JSON.parse(localStorage.getItem(SOUND) ?? "null");
    return isBoardSound(saved) ? saved : null;
  } catch {
    return null; // it is damaged, and can be learned again
  }
}
