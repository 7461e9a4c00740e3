// Text that shrinks until it fits its box, since a name may be forty characters of any script.

import { html } from "./page.js";

const STEP = 0.92;
const SMALLEST = 0.1;

/**
 * The class must give the element its size. Below `smallestUnbroken` of the font's size, breaking
 * a word reads better than shrinking it.
 * @param {string} className @param {View} words @param {{ smallestUnbroken?: number, role?: string }} options
 */
export function fitted(className, words, { smallestUnbroken = 0.55, role } = {}) {
  return html`<fitted-text class="fitted ${className}" role=${role}
    data-smallest-unbroken=${smallestUnbroken}><span dir="auto">${words}</span></fitted-text>`;
}

class FittedText extends HTMLElement {
  #fit = () => {
    const words = /** @type {HTMLElement} */ (this.firstElementChild);
    const smallestUnbroken = Number(this.dataset.smallestUnbroken);
    words.style.scale = "";
    for (let size = 1; size >= SMALLEST; size *= STEP) {
      words.style.setProperty("--fit", `${size}`);
      words.style.overflowWrap = size < smallestUnbroken ? "anywhere" : "normal";
      if (words.offsetHeight <= this.clientHeight && words.scrollWidth <= words.clientWidth) return;
    }
    // A browser has a smallest font size, which its user may have raised.
    words.style.scale = `${Math.min(1, this.clientHeight / words.offsetHeight)}`;
  };
  #resizes = new ResizeObserver(this.#fit);
  #edits = new MutationObserver(this.#fit);

  connectedCallback() {
    this.#resizes.observe(this);
    this.#edits.observe(this, { subtree: true, childList: true, characterData: true });
    document.fonts.addEventListener("loadingdone", this.#fit);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#edits.disconnect();
    document.fonts.removeEventListener("loadingdone", this.#fit);
  }
}

customElements.define("fitted-text", FittedText);
