// The field, with the ball, the line to gain and the drive so far. It can also pick a spot.

import { paintTeams, SIDES } from "./colors.js";
import { fill, svg, whenChanged } from "./dom.js";
import { Fitted } from "./fitted.js";
import { endZone, turf, WIDTH, xOf, YARD } from "./turf.js";

const BALL = "M-24 0Q0-27 24 0Q0 27-24 0ZM-9 0H9M-5-4V4M0-4V4M5-4V4";
const ARROW = "M32-12L48 0L32 12Z";
const KEY_YARDS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

export class Field {
  /** The <svg> to put on the page. */
  element;

  #height;
  #picked = null;
  #ends = svg("g");
  #drive = svg("rect", { class: "field-drive", height: 22, rx: 4 });
  #arrow = svg("path", { class: "field-pointer", d: ARROW });
  #gain;
  #ball;
  #pointer;

  /** `depth` is in yards, against a length of 120. With `onPick(spot)`, the field is a slider. */
  constructor({ depth = 30, onPick = null } = {}) {
    const height = depth * YARD;
    const line = (name) => svg("line", { class: name, y2: height });
    const ball = svg("path", { class: "field-ball", d: BALL });
    this.#height = height;
    this.#gain = svg("g", { class: "field-marker" }, line("field-gain"));
    this.#ball = svg(
      "g",
      { class: "field-marker" },
      line("field-scrimmage"),
      svg("g", { transform: `translate(0 ${height / 2})` }, ball, this.#arrow),
    );
    this.#pointer = svg("path", {
      class: "field-pointer",
      d: `M-22 0H22L4 30V${height - 30}L22 ${height}H-22L-4 ${height - 30}V30Z`,
    });
    this.#drive.setAttribute("y", height / 2 - 11);
    const moving = [this.#drive, this.#gain, this.#ball, this.#pointer];
    for (const part of moving) part.style.display = "none";
    this.element = svg(
      "svg",
      { class: "field", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": "The field" },
      svg("g", { "aria-hidden": true }, turf(height), this.#ends, moving),
    );
    if (onPick) this.#listen(onPick);
  }

  /** Draws a state. It needs only `teams`; the rest is drawn if it is there. */
  show({ teams, spot = null, possession, to_go: toGo, down, drive, words }) {
    const forward = possession === "away" ? -1 : 1;
    this.#showTeams(teams);
    place(this.#ball, spot);
    place(this.#gain, spot !== null && down && toGo ? spot + forward * toGo : null);
    this.#arrow.setAttribute("transform", `scale(${forward} 1)`);
    this.#showDrive(drive, spot);
    if (this.element.getAttribute("role") === "img") {
      const where = words?.spot ? `: ${words.down}, ball at ${words.spot}` : "";
      this.element.setAttribute("aria-label", `The field${where}`);
    }
  }

  /** Marks a spot from 0 to 100, or none with null. `words` name it for a screen reader. */
  pick(spot, words = String(spot)) {
    this.#picked = spot;
    place(this.#pointer, spot === 0 ? -5 : spot === 100 ? 105 : spot);
    if (spot !== null && this.element.getAttribute("role") === "slider") {
      this.element.setAttribute("aria-valuenow", spot);
      this.element.setAttribute("aria-valuetext", words);
    }
  }

  #showTeams = whenChanged((teams) => {
    paintTeams(teams, this.element);
    const ends = SIDES.map((side) => {
      const name = new Fitted("field-name", { smallestUnbroken: 0.25 });
      name.show(teams[side].name);
      return endZone(side, name.element, this.#height);
    });
    fill(this.#ends, ends);
  });

  #showDrive(drive, spot) {
    const start = drive?.start ?? null;
    this.#drive.style.display = start === null || spot === null ? "none" : "";
    if (start === null || spot === null) return;
    this.#drive.dataset.side = drive.side;
    this.#drive.setAttribute("x", xOf(Math.min(start, spot)));
    this.#drive.setAttribute("width", Math.abs(spot - start) * YARD);
  }

  #listen(onPick) {
    const field = this.element;
    const choose = (yards) => {
      const spot = Math.min(100, Math.max(0, Math.round(yards)));
      this.pick(spot);
      onPick(spot);
    };
    const follow = (event) => {
      const point = new DOMPoint(event.clientX, event.clientY);
      choose((point.matrixTransform(field.getScreenCTM().inverse()).x - xOf(0)) / YARD);
    };
    const slider = { role: "slider", tabindex: 0, "aria-label": "Spot", "aria-valuenow": 50 };
    for (const [name, value] of Object.entries(slider)) field.setAttribute(name, value);
    field.addEventListener("pointerdown", (event) => {
      field.setPointerCapture(event.pointerId);
      follow(event);
    });
    field.addEventListener("pointermove", (event) => {
      if (field.hasPointerCapture(event.pointerId)) follow(event);
    });
    field.addEventListener("keydown", (event) => {
      const yards = { ...KEY_YARDS, Home: -100, End: 100 }[event.key];
      if (!yards) return;
      event.preventDefault();
      choose((this.#picked ?? 50) + yards);
    });
  }
}

function place(marker, spot) {
  // A marker that appears must not slide in from wherever it was last.
  marker.style.transition = marker.style.display === "none" ? "none" : "";
  marker.style.display = spot === null ? "none" : "";
  if (spot !== null) marker.style.transform = `translateX(${xOf(spot)}px)`;
}
