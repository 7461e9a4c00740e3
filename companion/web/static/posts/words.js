// The coach's own words. They are saved as he types, and stay in this browser until the box has them.

import { BoxError, linkTo, post, postWithoutSignIn } from "../common/api.js";
import { withStorage } from "../common/drafts.js";
import { button, labeled } from "../common/forms.js";
import { controlled, html, redraw } from "../common/page.js";
import { PATH, VALUES } from "./subject.js";

const PAUSE_MS = 1500;
const RETRY_MS = 4000;
const STORAGE_KEY = `words:${linkTo(PATH, VALUES)}`;

export class OwnWords {
  text = "";
  /** What `text` was begun from, so that the box can keep what another has written since. */
  #were = "";
  #saves = 0;
  #timer = 0;
  #problem = "";
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #onSaved;

  /** @param {() => unknown} onSaved */
  constructor(onSaved) {
    this.#onSaved = onSaved;
    withStorage(() => {
      [this.text, this.#were] = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '["", ""]');
    });
    this.#saveIn(0);
  }

  get #isUnsaved() {
    return this.text !== this.#were;
  }

  /** Takes the box's words from a draft, unless these are newer. @param {Promise<Api.PostDraft>} reading */
  async following(reading) {
    const saves = this.#saves;
    const draft = await reading;
    if (saves === this.#saves && !this.#isUnsaved) this.text = this.#were = draft.words;
    return draft;
  }

  /** One at a time. Throws a BoxError. */
  save(send = post) {
    const sending = this.#sending.then(() => (this.#isUnsaved ? this.#send(send) : undefined));
    this.#sending = sending.catch(() => {});
    return sending;
  }

  view() {
    const typed = (/** @type {On<HTMLTextAreaElement>} */ event) => {
      this.text = event.currentTarget.value;
      this.#keep();
      this.#saveIn(PAUSE_MS);
      redraw();
    };
    const field = html`<textarea rows="5" .value=${controlled(this.text)} @input=${typed}
      @change=${() => this.#saveIn(0)}></textarea>`;
    const standing = this.#isUnsaved ? "Saving…" : this.text && "Saved.";
    const again = button("Save", () => this.save().catch(ignoreBoxError));
    return html`<div class="own-words">
      ${labeled("Your own words", field)}
      <p class=${this.#problem ? "error" : "muted"} role="status">${this.#problem || standing}</p>
      ${this.#problem && this.#isUnsaved && again}
    </div>`;
  }

  /** It never asks for the passcode while he types. @param {number} milliseconds */
  #saveIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.save(postWithoutSignIn).catch(ignoreBoxError),
      milliseconds,
    );
  }

  /** @param {typeof post} send */
  async #send(send) {
    const words = this.text;
    try {
      const reply = await send(`${PATH}/post`, { words, words_were: this.#were }, VALUES);
      if (!reply.saved) throw new BoxError("The box's disk is not saving.", "not_saved", 503);
      this.#saves += 1;
      if (this.text === words) this.text = this.#were = reply.words;
      else this.#were = words;
      this.#problem = "";
      this.#keep();
      this.#onSaved();
    } catch (error) {
      if (!(error instanceof BoxError)) throw error;
      const cause = error.status === 401 ? "Saving takes the passcode." : error.message;
      this.#problem = `${cause} Your words are kept in this browser meanwhile.`;
      if ([0, 503].includes(error.status)) this.#saveIn(RETRY_MS);
      throw error;
    } finally {
      redraw();
    }
  }

  #keep() {
    withStorage(() => {
      if (this.#isUnsaved)
        localStorage.setItem(STORAGE_KEY, JSON.stringify([this.text, this.#were]));
      else localStorage.removeItem(STORAGE_KEY);
    });
  }
}

/** Its words are on the page already. @param {unknown} error */
function ignoreBoxError(error) {
  if (!(error instanceof BoxError)) throw error;
}
