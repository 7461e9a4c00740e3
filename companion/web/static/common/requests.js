// Requests as a page shows them: a reply that is kept up to date, and a change that may fail.

import { BoxError } from "./api.js";
import * as live from "./live.js";
import { html, redraw, withElement } from "./page.js";

const RETRY_MS = 2000;

/** The latest reply to a read. It is read when the box is found, and at sign-in. @template Reply */
export class Loaded {
  /** @type {Reply | null} */
  value = null;

  #load;
  #error = "";
  #busy = false;
  #wanted = false;
  #retry = 0;

  /** @param {() => Promise<Reply>} load */
  constructor(load) {
    this.#load = load;
    live.onConnection((connected) => connected && this.refresh());
    addEventListener("signed-in", () => this.refresh());
  }

  /** Reads one at a time, so that an old reply never covers a new one. A failure is retried. */
  async refresh() {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#retry);
    try {
      while (this.#wanted) {
        this.#wanted = false;
        [this.value, this.#error] = [await this.#load(), ""];
        redraw();
      }
    } catch (error) {
      if (!(error instanceof BoxError)) throw error;
      const isGone = [404, 410].includes(error.status);
      if (this.#wanted || !isGone) this.#retry = setTimeout(() => this.refresh(), RETRY_MS);
      this.#error = error.message;
      redraw();
    } finally {
      this.#busy = false;
    }
  }

  errorLine() {
    return html`<p class="error" id="problem" role="alert">${this.#error}</p>`;
  }
}

/** Runs what a form or a group of buttons asks for, and keeps the words of its last failure. */
export class Action {
  #error = "";
  #busy = false;
  /** @type {HTMLElement | undefined} */
  #line;

  /** Resolves to whether `task` worked. A second tap meanwhile is dropped. @param {() => unknown} task */
  async run(task) {
    if (this.#busy) return false;
    [this.#busy, this.#error] = [true, ""];
    redraw();
    try {
      await task();
      return true;
    } catch (error) {
      if (!(error instanceof BoxError)) throw error;
      this.#error = error.message;
      return false;
    } finally {
      this.#busy = false;
      redraw();
      if (this.#error) this.#line?.scrollIntoView({ block: "nearest" });
    }
  }

  /** With `scrolls`, the keyboard can reach it, to scroll a long list of faults. */
  errorLine({ scrolls = false } = {}) {
    const remember = withElement((line) => {
      this.#line = line;
    });
    return html`<p class="error no-print" role="alert" ${remember}
      tabindex=${scrolls && this.#error ? 0 : null}>${this.#error}</p>`;
  }
}
