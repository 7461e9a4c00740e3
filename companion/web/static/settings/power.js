// The version and the log; restarting and shutting down, and what the page shows meanwhile.

import { BoxError, get, post } from "../common/api.js";
import { button, openDialog } from "../common/forms.js";
import { state } from "../common/live.js";
import { html, redraw } from "../common/page.js";
import { Action } from "../common/requests.js";
import { download, SLOW_MS, section } from "./section.js";
import { about } from "./session.js";

/** @typedef {{ title: string, words?: string, onReturn?: string }} Absence */
/** @typedef {(fields: { lose_unsaved: boolean }) => Promise<unknown>} Ask */

const LOOK_MS = 500;
const OVERDUE_MS = 90_000;
const DOUBLE_TAP_MS = 500;
const NOTICE_KEY = "settings-notice";
const COMES_BACK = "This page comes back by itself.";
const OVERDUE =
  "It is taking longer than usual. If it does not come back, start it again yourself.";
const PAUSED = "A game that is under way comes back paused.";

const downloading = new Action();
const notice = sessionStorage.getItem(NOTICE_KEY);
sessionStorage.removeItem(NOTICE_KEY);
/** @type {Absence | null} */
let absence = null;

/** A request after which the companion goes away. */
export class Departure {
  #absence;
  #losesUnsaved = false;
  #isTooSoon = false;

  /** @param {Absence} absence */
  constructor(absence) {
    this.#absence = absence;
  }

  /** Call it as the button appears, which may be under the second half of a double tap. */
  holdOff() {
    this.#isTooSoon = true;
    setTimeout(() => {
      this.#isTooSoon = false;
      redraw();
    }, DOUBLE_TAP_MS);
  }

  /** @param {string} verb @param {() => unknown} onTap */
  button(verb, onTap) {
    return html`<button class="button danger" type="button" ?disabled=${this.#isTooSoon}
      @click=${onTap}>${this.#losesUnsaved ? `${verb} anyway` : verb}</button>`;
  }

  /** @param {Ask} ask @param {HTMLDialogElement} dialog */
  async go(ask, dialog) {
    const before = about.value?.start_id;
    try {
      await ask({ lose_unsaved: this.#losesUnsaved });
    } catch (error) {
      if (error instanceof BoxError && error.code === "not_saved") {
        this.#losesUnsaved = true;
        this.holdOff();
      }
      throw error;
    }
    dialog.close();
    absence = { words: COMES_BACK, ...this.#absence };
    waitForAnotherStart(before, this.#absence);
  }
}

/** What stands in for the page while the companion is away. */
export function departure() {
  if (!absence) return null;
  return html`<section class="card stack" role="status">
    <h1>${absence.title}</h1>
    <p class="muted">${absence.words}</p>
  </section>`;
}

export function returnNotice() {
  return notice && html`<p class="card return-notice" role="status">${notice}</p>`;
}

/** @param {string | undefined} before @param {Absence} expected */
async function waitForAnotherStart(before, { title, onReturn }) {
  const overdueAt = performance.now() + OVERDUE_MS;
  const isBack = () =>
    get("/api/about").then(
      (now) => now.start_id !== before,
      (error) => error.status === 401,
    );
  while (!(await isBack())) {
    if (onReturn && performance.now() > overdueAt) absence = { title, words: OVERDUE };
    redraw();
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  sessionStorage.setItem(NOTICE_KEY, onReturn ?? "");
  history.scrollRestoration = "manual";
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** @param {Api.About} known */
export function powerSection(known) {
  const stop = known.shut_down_powers_off ? "Shut down" : "Quit";
  return section(
    "about",
    "Electric Football Companion",
    html`<p>Version ${known.version}<small class="muted">Everything is kept in ${known.folder}</small></p>
      <div class="row">
        ${button("Download the log", () => downloading.run(() => download("/api/log")))}
        ${button("Restart", confirmRestart)}
        ${button(stop, known.shut_down_powers_off ? confirmShutDown : confirmQuit)}
      </div>
      ${downloading.errorLine()}`,
  );
}

function confirmRestart() {
  const meanwhile = state.is_hub ? "Boxes play on, and phone tables are paused." : PAUSED;
  confirm("Restart", `It takes a moment, and nothing is lost. ${meanwhile}`, "/api/restart", {
    title: "Restarting…",
    onReturn: "It has restarted.",
  });
}

function confirmShutDown() {
  const words = "Nothing is lost. To start it again, unplug it and plug it back in.";
  confirm("Shut down", words, "/api/shut-down", {
    title: "Shutting down",
    words: "You can unplug it once the Pi's green light has stopped blinking.",
  });
}

function confirmQuit() {
  const words =
    "Nothing is lost. Every phone and screen stops too, and so does a tournament's hub.";
  confirm("Quit", words, "/api/shut-down", {
    title: "Electric Football Companion has quit",
    words: "You can close this page.",
  });
}

/** @param {string} verb @param {string} words @param {"/api/restart" | "/api/shut-down"} route @param {Absence} after */
function confirm(verb, words, route, after) {
  const [action, leaving] = [new Action(), new Departure(after)];
  const go = () =>
    action.run(() => leaving.go((fields) => post(route, fields, {}, SLOW_MS), dialog));
  const view = () => html`<div class="stack">
    <h2>${verb}?</h2>
    <p>${words}</p>
    ${action.errorLine()}
    <div class="actions">${button("Cancel", () => dialog.close())}${leaving.button(verb, go)}</div>
  </div>`;
  leaving.holdOff();
  const dialog = openDialog(verb, view);
}
