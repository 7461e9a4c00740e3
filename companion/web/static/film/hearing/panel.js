// The part of the camera's page that learns the board's sound, and shows when it is heard.

import { linkTo } from "../../common/api.js";
import { button } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { key, signInUnlessKeyed } from "../camera/key.js";
import * as listening from "./listening.js";
import { CROWDED } from "./note.js";

const ABOUT =
  "With no box, the microphone tells when the board runs. A kick's count then starts by itself.";
const NO_MICROPHONE =
  "A browser gives its microphone only to HTTPS, or to a page on the computer that runs the companion.";
const UNLEARNED = {
  quiet: "It heard next to nothing. Switch the board on, bring this device nearer, and try again.",
  unsteady: "It heard no steady sound. Keep the board running, ask for quiet, and try again.",
  endless:
    "It never grew much quieter, so that may have been the room. Bring this device nearer, and try again.",
};
const DEAF = {
  asleep: "Tap this page, so that the browser lets it listen.",
  lost: "The microphone is lost. Waiting for it to come back.",
};

const starting = new Action();

export function hearingPanel() {
  if (!listening.needsHearing()) return "";
  return html`<section class="card stack hearing">
    <h2>The board's sound</h2>
    <p class="muted">${ABOUT} ${state.camera && "The camera needs it too, to know what to film."}</p>
    ${isSecureContext ? controls() : html`<p>${NO_MICROPHONE}</p>`}
  </section>`;
}

function controls() {
  const { listener, sound, unlearned, trouble } = listening;
  const problems = [
    unlearned && `Nothing ${sound ? "new " : ""}was learned. ${UNLEARNED[unlearned]}`,
    trouble,
    listener && state.board.listening === "crowded" && `${CROWDED} ${crowdedCure(listener)}`,
  ];
  /** @param {() => unknown} task */
  const signedIn = (task) => () => starting.run(() => signInUnlessKeyed().then(task));
  const toggle = (/** @type {MouseEvent} */ { detail: taps }) =>
    taps < 2 && (listener ? listening.stop() : signedIn(listening.start)());
  return html`<div class="controls">
      ${button("Learn the board's sound", signedIn(listening.learn), sound ? "" : "primary")}
      ${
        (sound || listener) &&
        html`<button class="button ${listener ? "" : "primary"}" type="button" @click=${toggle}>
          ${listener ? "Stop listening" : "Listen"}</button>`
      }
    </div>
    ${listener && meter(listener)}
    <p class="hearing-status" aria-live="polite">${statusWords()}</p>
    ${listener?.step === "listening" && !key && stayOpen()}
    <p class="error" role="alert">${problems.filter(Boolean).join(" ")}</p>
    ${starting.errorLine()}`;
}

/** @param {import("./listener.js").Listener} listener */
function meter({ meter, step, isRunning }) {
  const label = step === "learning" ? "How much has been heard" : "How like the board it sounds";
  return html`<meter class=${isRunning ? "is-heard" : ""} aria-label=${label}
    value=${listening.deafness() ? 0 : meter}></meter>`;
}

function stayOpen() {
  return html`<p class="muted">It listens only while this page is open.
    <a href=${linkTo("/referee")} target="_blank">Open the referee's page in another tab</a></p>`;
}

function statusWords() {
  const [{ listener, sound }, deafness] = [listening, listening.deafness()];
  if (!listener) {
    if (["on", "crowded"].includes(state.board.listening ?? ""))
      return "Another page is listening.";
    return sound ? "Not listening." : "Not learned yet. Switch the board on first.";
  }
  if (deafness) return DEAF[deafness];
  if (listener.step === "learning") return "Listening. Keep the board running.";
  if (listener.step === "switch off") return "Got it. Now switch the board off.";
  return listener.isRunning ? "The board is running." : "The board is still.";
}

/** @param {import("./listener.js").Listener} listener */
function crowdedCure({ isCrowded }) {
  const why = isCrowded
    ? "It heard the same sound, a little softer."
    : "It heard runs while the figures were being set up.";
  return `${why} Put this device right beside your board, and learn it again.`;
}
