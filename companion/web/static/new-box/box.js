// A box that this laptop has set up: whether it is found, the way on to it, and its backups.

import { post } from "../common/api.js";
import { button, labeled, openDialog, submitTo } from "../common/forms.js";
import { html } from "../common/page.js";
import { Action } from "../common/requests.js";

const FINDING_MS = 60_000;

/** @type {Map<string, Action>} */
const actions = new Map();

/** @param {Api.BoxState} box @param {() => unknown} refresh */
export function boxSection(box, refresh) {
  const action = actions.get(box.id) ?? new Action();
  actions.set(box.id, action);
  const change = (/** @type {Api.BoxChange} */ fields) =>
    action.run(() => post("/api/boxes/{id}", fields, { id: box.id }, FINDING_MS).then(refresh));
  const isReady = Boolean(box.address) && box.is_set_up;
  const status = isReady ? "Ready" : box.is_set_up ? "Not found" : "Setting up";
  return html`<section class="card stack" aria-label="The box ${box.hostname}">
    <div class="row">
      <h2>${box.hostname}</h2><span class="tag ${isReady && "good"}" role="status">${status}</span>
    </div>
    ${!box.is_set_up && waiting(box)}
    ${box.is_set_up && !box.address && html`<p>It is off, or on another network than this laptop.</p>`}
    ${box.address && (box.passcode ? isReady && wayOn(box, action) : passcodeForm(change))}
    ${box.passcode && html`<p>Its passcode is <b class="passcode">${box.passcode}</b></p>`}
    ${!box.address && addressForm(change)}
    ${action.errorLine()}
    ${(box.is_set_up || box.fetched_on) && backups(box)}
    <p>${button("Forget this box", () => confirmForgetting(box, action, refresh), "quiet")}</p>
  </section>`;
}

/** @param {Api.BoxState} box */
function waiting(box) {
  return html`<p class="waiting">Waiting for it to finish…</p>
    <p>Put its card in the Pi, and switch it on. It takes up to 20 minutes${
      !box.is_hub && ", and beeps when it is ready"
    }. If it is not ready by then, switch it off and plug its card into this laptop: this page
    then shows why.</p>`;
}

/** @param {Api.BoxState} box @param {Action} action */
function wayOn(box, action) {
  /** @param {string} words @param {Api.BoxPage["page"]} page */
  const to = (words, page, look = "") =>
    button(words, () => action.run(() => open(box, page)), look);
  return html`<p>It is at <b>http://${box.address}/</b></p>
    <div class="row">
      ${box.has_usb_buttons && to("Teach it the buttons", "buttons", "primary")}
      ${!box.is_hub && to("Run the self-test", "self_test", box.has_usb_buttons ? "" : "primary")}
      ${!box.is_hub && !box.has_usb_buttons && to("Add USB buttons", "buttons")}
      ${box.is_hub ? to("Open the hub", "home", "primary") : to("Open the box", "home")}
    </div>`;
}

/** @param {Api.BoxState} box @param {Api.BoxPage["page"]} page */
async function open({ id }, page) {
  location.assign((await post("/api/boxes/{id}/link", { page }, { id }, FINDING_MS)).link);
}

/** @param {(fields: Api.BoxChange) => unknown} change */
function passcodeForm(change) {
  const input = html`<input name="passcode" inputmode="numeric" autocomplete="off" required>`;
  return html`<form class="one-field" @submit=${submitTo(({ passcode }) => change({ passcode: passcode.trim() }))}>
    ${labeled("The box's passcode", input)}<button class="button primary">Save</button>
  </form>`;
}

/** @param {(fields: Api.BoxChange) => unknown} change */
function addressForm(change) {
  const input = html`<input name="address" autocomplete="off" placeholder="192.168.1.20" required>`;
  return html`<details><summary>It is ready, but this page does not find it</summary>
    <p class="muted">Some networks do not pass on names. Your router's list of devices has the
      box's address, and so has the menu of a box with a display.</p>
    <form class="one-field" @submit=${submitTo(({ address }) => change({ address }))}>
      ${labeled("The box's address", input)}<button class="button">Look there</button>
    </form>
  </details>`;
}

/** @param {Api.BoxState} box */
function backups({ problem, fetched_on: fetchedOn, backups_folder: folder }) {
  const when =
    fetchedOn &&
    new Date(fetchedOn).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`<div>
    <h3 class="eyebrow">Its backups</h3>
    ${problem && html`<p class="error">They are not reaching this laptop. ${problem}</p>`}
    <p>${!problem && "This laptop fetches the newest whenever both are on. "}${when && `The last came ${when}.`}</p>
    ${when && html`<small class="muted">${folder}</small>`}
  </div>`;
}

/** @param {Api.BoxState} box @param {Action} action @param {() => unknown} refresh */
function confirmForgetting({ id, hostname }, action, refresh) {
  openDialog("Forget the box", (dialog) => {
    const forget = () => {
      dialog.close();
      action.run(() => post("/api/boxes/{id}/forget", undefined, { id }).then(refresh));
    };
    return html`<div class="stack">
      <p>This laptop will fetch no more backups from ${hostname}, and will not remember its
        passcode. The box plays on, and the backups that are here stay.</p>
      <div class="actions">
        ${button("Keep it", () => dialog.close())}${button("Forget", forget, "danger")}
      </div>
    </div>`;
  });
}
