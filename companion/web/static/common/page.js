// Draws the page with lit-html. A view is a function that returns a template. `redraw` runs every
// view again, and lit-html changes only what differs, so typing, focus and scroll are left alone.
// Values always go in as text: a team's name can never become markup.

import { Directive, directive } from "/static/vendor/lit-html-3.3.3/directive.js";
import * as lit from "/static/vendor/lit-html-3.3.3/lit-html.js";

export { keyed } from "/static/vendor/lit-html-3.3.3/directives/keyed.js";
export { live as controlled } from "/static/vendor/lit-html-3.3.3/directives/live.js";
export { repeat } from "/static/vendor/lit-html-3.3.3/directives/repeat.js";
export const { render } = lit;

/** As lit-html's own, but `false` shows nothing, and `name=${null}` leaves the attribute out. */
export const html = leavingOutBlanks(lit.html);
export const svg = leavingOutBlanks(lit.svg);

/** @type {Set<() => void>} */
const drawers = new Set();

/** Shows `view` until the returned function is called. @param {Element} container @param {() => View} view */
export function mount(container, view) {
  return onRedraw(() => render(view(), container));
}

/** Runs `draw` now, and at each redraw. @param {() => void} draw */
export function onRedraw(draw) {
  drawers.add(draw);
  draw();
  return () => drawers.delete(draw);
}

/** Call it after changing anything that a view reads. */
export function redraw() {
  const focused = document.activeElement;
  for (const draw of drawers) draw();
  // A list that is put in a new order takes the focus from the row that it moves.
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
}

/** `<p ${withElement(use)}>` calls `use(element)` at each redraw. */
export const withElement = directive(
  class extends Directive {
    /** @param {{ element: HTMLElement }} part @param {[(element: HTMLElement) => void]} values */
    update({ element }, [use]) {
      use(element);
    }
  },
);

/**
 * `<p ${styles({ "--rows": 3 })}>`, since the content security policy forbids a style attribute.
 * @param {Record<string, string | number>} properties
 */
export function styles(properties) {
  return withElement(({ style }) => {
    for (const [name, value] of Object.entries(properties)) style.setProperty(name, `${value}`);
  });
}

/** The first match on the page, for focusing or scrolling. @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(selector));
}

/** @param {typeof lit.html} tag @returns {typeof lit.html} */
function leavingOutBlanks(tag) {
  /** @type {(value: unknown) => unknown} */
  const shown = (value) => (Array.isArray(value) ? value.map(shown) : value === false ? "" : value);
  return (strings, ...values) =>
    tag(
      strings,
      ...values.map((value, at) =>
        strings[at].endsWith("=") ? (value ?? lit.nothing) : shown(value),
      ),
    );
}
