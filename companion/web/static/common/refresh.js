// Keeps a record from the box up to date on the page.

import { BoxError } from "./api.js";
import { setText } from "./dom.js";

const RETRY_MS = 2000;

/**
 * Gives a function that runs `load`, one at a time, so that an old answer never covers a new one.
 * A failure is shown in `problem`, and tried again unless the box has refused.
 */
export function refresher(problem, load) {
  let busy = false;
  let wanted = false;
  let retry;
  return async function refresh() {
    wanted = true;
    if (busy) return;
    busy = true;
    clearTimeout(retry);
    try {
      while (wanted) {
        wanted = false;
        await load();
      }
      setText(problem, "");
    } catch (error) {
      if (!(error instanceof BoxError)) throw error;
      setText(problem, error.message);
      if (wanted || ![404, 410].includes(error.status)) retry = setTimeout(refresh, RETRY_MS);
    } finally {
      busy = false;
    }
  };
}

/** Runs `draw`, and gives the focus back to the new element with the same data-key. */
export function keepingFocus(draw) {
  const key = document.activeElement?.dataset.key;
  draw();
  if (key) focusOn(key);
}

export function focusOn(key) {
  document.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}
