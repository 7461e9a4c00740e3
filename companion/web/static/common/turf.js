// The parts of the field that never move. A yard is ten units, and home's end zone is on the left.

import { svg } from "./dom.js";

export const YARD = 10;
export const WIDTH = 120 * YARD;

export function xOf(spot) {
  return (spot + 10) * YARD;
}

export function turf(height) {
  const tens = [10, 20, 30, 40, 50, 60, 70, 80, 90];
  const rows = height > 260 ? [44, height - 44] : [height - 36];
  const stripes = [0, 20, 40, 60, 80].map((spot) =>
    svg("rect", { class: "field-stripe", x: xOf(spot), width: 10 * YARD, height }),
  );
  const numbers = rows.map((y) =>
    tens.map((spot) =>
      svg("text", { class: "field-number", x: xOf(spot), y }, Math.min(spot, 100 - spot)),
    ),
  );
  return svg("g", {}, stripes, svg("path", { class: "field-chalk", d: chalk(height) }), numbers);
}

/** `name` is an HTML element, since SVG's own text does not wrap. */
export function endZone(side, name, height) {
  const x = side === "home" ? 0 : xOf(100);
  const transform = `translate(${x + 50} ${height / 2}) rotate(${side === "home" ? -90 : 90})`;
  const [along, across] = [height - 2 * YARD, 9 * YARD];
  const place = { transform, x: -along / 2, y: -across / 2, width: along, height: across };
  return svg(
    "g",
    { class: "field-end", "data-side": side },
    svg("rect", { x, width: 10 * YARD, height }),
    svg("foreignObject", place, name),
  );
}

function chalk(height) {
  const hashes =
    height > 260 ? [0, height * 0.36, height * 0.64 - 10, height - 10] : [0, height - 10];
  const strokes = [];
  for (let spot = 1; spot < 100; spot++) {
    if (spot % 5 === 0) strokes.push(`M${xOf(spot)} 0v${height}`);
    else strokes.push(...hashes.map((y) => `M${xOf(spot)} ${y}v10`));
  }
  return strokes.join("");
}
