// Starting and stopping the camera, and how it is doing.

import { button, labeled } from "../../common/forms.js";
import { connected, state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { cameras, choose, hasPicture, isOn, problem, start, stop, stream } from "./devices.js";
import { refusal } from "./filming.js";
import { signInUnlessKeyed } from "./key.js";
import { isFull, tally, waiting } from "./outbox.js";

const FULL =
  "Clips have filled their share of the disk. New ones wait here until some are removed.";
const NOT_HEARD = "Nothing is filmed until it listens for the board's sound. See below.";

const starting = new Action();

export function controls() {
  if (!isSecureContext) return "";
  const toggle = isOn
    ? html`<button class="button" type="button" @click=${stopUnlessDoubleTap}>Stop the camera</button>`
    : button("Start the camera", () => starting.run(signInAndStart), "primary");
  const troubles = [problem, refusal, isFull && FULL, tally.lost > 0 && lostWords()];
  return html`<div class="controls">
      ${toggle}${cameraChoice()}
      <p role="status">${statusWords()}</p>
    </div>
    <p class="error" role="alert">${troubles.filter(Boolean).join(" ")}</p>
    ${starting.errorLine()}`;
}

/** It takes the place of the button that starts the camera. @param {MouseEvent} event */
function stopUnlessDoubleTap({ detail: taps }) {
  if (taps < 2) stop();
}

async function signInAndStart() {
  await signInUnlessKeyed();
  await start();
}

function statusWords() {
  const sent = tally.sent > 0 && `${clips(tally.sent)} sent.`;
  const unsent = waiting.length > 0 && `${clips(waiting.length)} to send.`;
  return [activity(), sent, unsent].filter(Boolean).join(" ");
}

function activity() {
  if (!isOn) return state.camera?.status === "filming" && "Another device is filming.";
  if (!hasPicture()) return "Waiting for the picture.";
  if (!connected) return "Waiting for the box.";
  if (!state.has_box && !state.board.listening) return NOT_HEARD;
  if (state.paused) return "Nothing is filmed while the game is paused.";
  if (state.camera?.run?.stopped_seconds_ago === null) return "Filming this run.";
  return "Ready for the next run.";
}

function lostWords() {
  return `${clips(tally.lost)} could not be kept. ${tally.whyLost}`;
}

/** @param {number} count */
function clips(count) {
  return `${count} ${count === 1 ? "clip" : "clips"}`;
}

function cameraChoice() {
  if (cameras.length < 2) return "";
  const inUse = stream?.getVideoTracks()[0].getSettings().deviceId;
  const chosen = (/** @type {On<HTMLSelectElement>} */ event) => choose(event.currentTarget.value);
  const options = cameras.map(
    ({ deviceId, label }) =>
      html`<option value=${deviceId} .selected=${deviceId === inUse}>${label}</option>`,
  );
  return labeled(
    html`<span class="visually-hidden">Which camera</span>`,
    html`<select @change=${chosen}>${options}</select>`,
  );
}
