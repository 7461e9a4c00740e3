// Learns the USB buttons: it asks for each control in turn.

import { get, post } from "../common/api.js";
import { button, openDialog } from "../common/forms.js";
import { header } from "../common/header.js";
import { connect, onState } from "../common/live.js";
import { html, mount } from "../common/page.js";
import { Action, Loaded } from "../common/requests.js";

const POLL_MS = 150;
const DOUBLE_TAP_MS = 400;
const ABOUT =
  "Each coach's gamepad has a switch, which runs the board, and a call button. A third has the " +
  "referee's switch, Back, and the knob: one button pushes it, and left and right turn it. Use " +
  "only wired ones, each in the socket where it will stay. Skip any control that you do not need.";

const loaded = new Loaded(() => get("/api/buttons"));
const action = new Action();
let tappedAt = -Infinity;

/** @param {Api.LessonMove["do"]} name */
function move(name) {
  if (performance.now() - tappedAt < DOUBLE_TAP_MS) return;
  tappedAt = performance.now();
  const asking = loaded.value?.lesson?.asking;
  action.run(() => post("/api/buttons", { do: name, asking }).finally(() => loaded.refresh()));
}

function page() {
  const { value } = loaded;
  return html`${header()}<main class="page stack">
    <h1>USB buttons</h1>
    ${loaded.errorLine()}
    ${value && (value.lesson ? lesson(value.lesson) : introduction(value))}
    ${action.errorLine()}
    ${value?.lesson && value.problems.map((words) => html`<p class="error">${words}.</p>`)}
    ${value && (value.lesson || hasAny(value)) && controls(value)}
  </main>`;
}

/** @param {Api.ButtonsState} known */
function hasAny({ controls }) {
  return controls.some((each) => each.button);
}

/** @param {Api.ButtonsState} known */
function introduction(known) {
  const start = () => move("start");
  const learned = html`<a class="button primary" href="/settings#self-test">Go on to the self-test</a>
    ${button("Learn them again", start)}${button("Forget them", confirmForgetting, "quiet")}`;
  return html`<p class="muted">${ABOUT}</p>
    <div class="row">${hasAny(known) ? learned : button("Learn the buttons", start, "primary")}</div>`;
}

function confirmForgetting() {
  tappedAt = performance.now();
  openDialog("Forget the buttons", (dialog) => {
    const forget = () => {
      dialog.close();
      move("forget");
    };
    return html`<div class="stack">
      <p>The USB buttons will do nothing until they are learned again.</p>
      <div class="actions">
        ${button("Keep them", () => dialog.close())}${button("Forget", forget, "danger")}
      </div>
    </div>`;
  });
}

/** @param {Api.LessonState} lesson */
function lesson({ asking, instruction, complaint }) {
  return html`<section class="card lesson" aria-label="Lesson">
    <p class="asking" role="status">${asking ? instruction : "That is all. Save, to play with them."}</p>
    <p class="error" role="alert">${complaint}</p>
    <div class="row">
      ${button("Back", () => move("back"))}
      <button class="button" type="button" ?disabled=${!asking} @click=${() => move("skip")}
        >Skip</button>
      ${button("Save", () => move("save"), asking ? "" : "primary")}
      ${button("Cancel", () => move("cancel"), "quiet")}
    </div>
  </section>`;
}

/** @param {Api.ButtonsState} known */
function controls({ controls, lesson }) {
  const rows = controls.map(
    ({ control, words, button }) => html`<tr aria-current=${control === lesson?.asking || null}>
      <th scope="row">${words}</th>
      <td class="${!button && "muted"}">${button ?? "None"}</td>
    </tr>`,
  );
  return html`<table class="learned">
    <thead><tr><th>Control</th><th>USB button</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

setInterval(() => loaded.value?.lesson && loaded.refresh(), POLL_MS);
onState((state, previous) => `${state.troubles}` !== `${previous?.troubles}` && loaded.refresh());
mount(document.body, page);
connect();
