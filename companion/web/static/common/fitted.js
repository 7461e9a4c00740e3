// Text that shrinks until it fits its box, since a name may be forty characters of any script.

import { fill, h, whenChanged } from "./dom.js";

const STEP = 0.92;
const SMALLEST = 0.1;
const fitters = new WeakMap();

document.fonts.addEventListener("loadingdone", () => {
  for (const box of document.querySelectorAll(".fitted")) fitters.get(box)();
});

export class Fitted {
  #words = h("span", { dir: "auto" });
  #smallestUnbroken;

  /**
   * The class must give the element its size. Below `smallestUnbroken` of the font's size,
   * breaking a word reads better than shrinking it.
   */
  constructor(className, { smallestUnbroken = 0.55 } = {}) {
    const fit = () => this.#fit();
    this.#smallestUnbroken = smallestUnbroken;
    this.element = h("div", { class: `fitted ${className}` }, this.#words);
    new ResizeObserver(fit).observe(this.element);
    fitters.set(this.element, fit);
  }

  show = whenChanged((text) => this.fill(text));

  /** For text with elements in it. */
  fill(...children) {
    fill(this.#words, children);
    this.#fit();
  }

  #fit() {
    const [box, words] = [this.element, this.#words];
    words.style.scale = "";
    for (let size = 1; size >= SMALLEST; size *= STEP) {
      words.style.setProperty("--fit", size);
      words.style.overflowWrap = size < this.#smallestUnbroken ? "anywhere" : "normal";
      if (words.offsetHeight <= box.clientHeight && words.scrollWidth <= words.clientWidth) return;
    }
    // A browser has a smallest font size, which its user may have raised.
    words.style.scale = Math.min(1, box.clientHeight / words.offsetHeight);
  }
}
