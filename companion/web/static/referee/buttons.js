// The console's buttons and icons.

import { h, svg } from "../common/dom.js";
import { Fitted } from "../common/fitted.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  flag: "M5 22V3h14l-4 5 4 5H5",
  more: "M4 6h16M4 12h16M4 18h16",
  pause: "M8 5v14M16 5v14",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h3",
  resume: "M7 4l13 8-13 8z",
  swap: "M16 3l4 4-4 4M20 7H5M8 13l-4 4 4 4M4 17h15",
  timeout: "M12 6a8 8 0 100 16 8 8 0 000-16zM12 10v4l2 2M9 2h6",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
};

export function icon(name) {
  const path = svg("path", { d: ICONS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/**
 * `kind` is further classes, `symbol` an icon's name, and `detail` a smaller second line.
 * `fitted` words shrink, so that a long name cannot push the verb out of the button.
 */
export function button(label, onclick, { kind, symbol, detail, fitted, ...attributes } = {}) {
  const parts = [
    h("span", { class: "label" }, label),
    detail && [" ", h("span", { class: "detail" }, detail)],
  ];
  const words = fitted ? fittedWords(parts) : h("span", { class: "words" }, parts);
  return h(
    "button",
    { type: "button", class: `button ${kind || ""}`, "data-key": label, onclick, ...attributes },
    symbol && icon(symbol),
    label && words,
  );
}

function fittedWords(parts) {
  const words = new Fitted("words", { smallestUnbroken: 0.8 });
  words.fill(parts);
  return words.element;
}

/** A button that sends an offer as it stands. */
export function offerButton(remote, offer, options) {
  return button(offer.label, () => remote.tap(offer.command), options);
}

/** A flag or a time-out without the team's name, for a place that shows the team already. */
export function withoutTeam(offer, teams) {
  const ending = `, ${teams[offer.command.side].name}`;
  return offer.label.endsWith(ending) ? offer.label.slice(0, -ending.length) : offer.label;
}
