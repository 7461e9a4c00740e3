// Lays a still over the live picture, to put figures back after one is dropped on them.
// The stills are only in this page's memory.

import { onNews, state } from "../../common/live.js";
import { find, html, redraw } from "../../common/page.js";
import { onStream } from "../camera/devices.js";
import { copyPicture } from "./stills.js";

// The news of a run comes after the figures have moved, so the last moments are kept in hand.
const GLANCE_MS = 400;
const GLANCES = 4;

/** @typedef {{ name: string, canvas: HTMLCanvasElement, when: string }} Still `when` is "" until one is taken */

/** @type {Still[]} */
const stills = ["The formation", "The last stop"].map((name) => ({
  name,
  canvas: Object.assign(document.createElement("canvas"), { className: "still" }),
  when: "",
}));
const [formation, stop] = stills;
/** Oldest first. @type {{ canvas: HTMLCanvasElement, at: number }[]} */
let glances = [];
/** @type {Still | null} */
let shown = null;
/** The play whose snap the formation is of, since a later run of it begins from no formation. */
let snapped = "";

setInterval(() => {
  const video = liveVideo();
  if (!video) return;
  const spare = glances.length < GLANCES ? undefined : glances.shift()?.canvas;
  glances.push({ canvas: copyPicture(video, spare), at: performance.now() });
}, GLANCE_MS);

onStream(() => {
  glances = [];
});

onNews((state, previous) => {
  if (!state.camera) return;
  const [run, known] = [state.camera.run, previous.camera?.run];
  const isNewRun = run && run.id !== known?.id;
  const setSide = state.ready.find((side) => !previous.ready.includes(side));
  // With a still on show, the figures are not yet back where it has them.
  if (setSide && !shown && state.redo === null) {
    take(formation, liveVideo(), `as ${state.teams[setSide].name} were set`);
  }
  if (state.phase === "setup" || state.phase === "set") snapped = "";
  if (isNewRun) takeSnap(performance.now() - run.started_seconds_ago * 1000);
  if (run?.stopped_seconds_ago != null && (isNewRun || known?.stopped_seconds_ago === null)) {
    take(stop, liveVideo(), "as the board stopped");
  }
});

/** For `picture`. */
export function stillOnShow() {
  return shown?.canvas;
}

export function stillButtons() {
  if (!liveVideo() || !stills.some(({ when }) => when)) return null;
  const buttons = stills.map((still) => {
    const toggle = () => {
      shown = shown === still ? null : still;
      redraw();
    };
    return html`<button class="button" aria-pressed=${shown === still} ?disabled=${!still.when}
      @click=${toggle}>${still.name}</button>`;
  });
  const words = shown
    ? `Over the picture is the board ${shown.when}. Move each figure until it shows only once.`
    : "To put figures back, lay a still over the picture.";
  return html`<div class="row">${buttons}<p class="muted" role="status">${words}</p></div>`;
}

/** @param {number} startedAt */
function takeSnap(startedAt) {
  const play = `${[state.game_id, state.latest?.number]}`;
  const before = glances.filter(({ at }) => at <= startedAt).at(-1) ?? glances[0];
  if (play !== snapped) take(formation, before?.canvas, "at the snap");
  [snapped, shown] = [play, null];
}

/** @param {Still} still @param {HTMLVideoElement | HTMLCanvasElement | undefined} source @param {string} when */
function take(still, source, when) {
  if (!source) return;
  copyPicture(source, still.canvas);
  still.when = when;
}

function liveVideo() {
  const video = find(".picture > video");
  return video instanceof HTMLVideoElement && video.videoWidth ? video : undefined;
}
