// Keeps a tap that was meant for an old button off the new one in its place.

import { state } from "../../common/live.js";
import { html, redraw } from "../../common/page.js";
import { madeLastChange, say } from "./commands.js";

export const DOUBLE_TAP_MS = 400;
// Long enough for a thumb that was on its way when the box was pressed.
export const OTHERS_CHANGE_MS = 900;
const MOVED_ON = "The game moved on just as you tapped. Look again before you enter it.";

/** A moment in which taps are ignored. */
export class Lock {
  #timer = 0;

  get isOn() {
    return this.#timer !== 0;
  }

  /** @param {number} milliseconds */
  start(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      redraw();
    }, milliseconds);
  }
}

/** It covers the whole page, as when a sheet has just opened or closed. */
const pageLock = new Lock();
/** @type {Map<string, { meaning: string, version: number, own: Lock, others: Lock }>} */
const rows = new Map();

export const pageIsLocked = () => pageLock.isOn;

export function lockPage() {
  pageLock.start(DOUBLE_TAP_MS);
  redraw();
}

/**
 * A fixed place for buttons. When their `meaning` changes, it ignores taps for a moment.
 * @param {string} name @param {unknown} meaning anything that can be JSON @param {View} buttons
 */
export function buttonRow(name, meaning, buttons) {
  const drawn = { meaning: JSON.stringify(meaning ?? null), version: state.version };
  const row = rows.get(name) ?? { ...drawn, own: new Lock(), others: new Lock() };
  if (row.meaning !== drawn.meaning) {
    if (madeLastChange || row.version === drawn.version) row.own.start(DOUBLE_TAP_MS);
    else row.others.start(OTHERS_CHANGE_MS);
  }
  rows.set(name, { ...row, ...drawn });
  const isLocked = row.own.isOn || row.others.isOn || pageLock.isOn;
  const guard = (/** @type {MouseEvent} */ event) =>
    isLocked && ignoreTap(event) && row.others.isOn && say(MOVED_ON);
  return html`<div class="button-row ${name}" role="group" aria-disabled=${isLocked || null}
    @click=${{ handleEvent: guard, capture: true }} @keydown=${ignoreHeldEnter}>${buttons}</div>`;
}

/** Says whether it was a tap on a button. @param {MouseEvent} event */
export function ignoreTap(event) {
  const isEnterInAnInput = event.detail === 0 && document.activeElement?.matches("input");
  if (isEnterInAnInput) return false;
  if (!(event.target instanceof Element && event.target.closest(".button"))) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}

/** A held Enter would otherwise play down after down. @param {KeyboardEvent} event */
export function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
