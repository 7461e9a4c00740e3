// Records each run that the state tells of, and tells the box how the camera is.

import { BoxError } from "../../common/api.js";
import { connected, onConnection, onState, state } from "../../common/live.js";
import { redraw } from "../../common/page.js";
import { Cutter } from "./cutter.js";
import { hasPicture, isOn, onStream, reopenIfLost, stream } from "./devices.js";
import { postAsCamera } from "./key.js";
import { isFull, sendClip, tally } from "./outbox.js";

const REPORT_SECONDS = 2;
// H.264 with AAC plays on every phone, but not every browser can make it.
const TYPES = ["video/mp4;codecs=avc1.42E01F,mp4a.40.2", "video/webm;codecs=vp8,opus", "video/mp4"];
const QUALITY = { videoBitsPerSecond: 2_500_000, videoKeyFrameIntervalDuration: 1000 };

/** Why the box will not listen to this camera, if it will not. */
export let refusal = "";

const cutter = new Cutter(record);
const now = () => performance.now() / 1000;
/** @type {{ status: Api.CameraReport["status"], at: number }} */
let reported = { status: "off", at: 0 };
let isReporting = false;

export function filmEachRun() {
  onState(({ camera }) => {
    tick(); // so that a recording is going, however soon the run has come
    cutter.hear(camera?.run ?? null, now());
  });
  onConnection((isThere) => isThere || cutter.cut(now()));
  onStream(() => cutter.cut(now()));
  new Worker("/static/film/camera/ticker.js").onmessage = tick;
}

function tick() {
  const isResting = !connected || state.paused || state.phase === "final";
  // A run that is heard is known of later than a relay's.
  if (hasPicture()) cutter.tick(now(), isResting ? 0 : state.has_box ? 2 : 3);
  else cutter.cut(now());
  reopenIfLost();
  report();
}

async function report() {
  const working = isFull ? "full" : tally.isLatestLost ? "failing" : "filming";
  const status = !isOn ? "off" : hasPicture() ? working : "lost";
  // A loss is told once, so that the referee can put the news away.
  const isDue =
    status !== reported.status || (hasPicture() && now() > reported.at + REPORT_SECONDS);
  if (!isDue || isReporting) return;
  [isReporting, reported] = [true, { status, at: now() }];
  try {
    await postAsCamera("/api/camera/status", { status });
    refusal = "";
  } catch (error) {
    if (!(error instanceof BoxError)) throw error;
    if (error.status === 401) refusal = error.message;
  } finally {
    isReporting = false;
    redraw();
  }
}

/** @returns {import("./cutter.js").Recording} */
function record() {
  const mimeType = TYPES.find((each) => MediaRecorder.isTypeSupported(each)) ?? "video/webm";
  const type = mimeType.startsWith("video/mp4") ? "video/mp4" : "video/webm";
  const recorder = new MediaRecorder(/** @type {MediaStream} */ (stream), { mimeType, ...QUALITY });
  /** It also comes unasked, if the camera is unplugged. @type {Promise<Blob>} */
  const recorded = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  recorder.start();
  const stop = () => recorder.state === "inactive" || recorder.stop();
  return {
    discard: stop,
    finish: async (label) => {
      stop();
      sendClip({ label: { ...label, type }, blob: await recorded });
    },
  };
}
