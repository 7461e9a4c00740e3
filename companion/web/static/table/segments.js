// The box's display: eight characters of fourteen segments and a point.

import { html, svg } from "../common/page.js";

const WIDTH = 8;
const CELL = /[^.]\.?|\./g;

// a to f run clockwise from the top; g and h are the middle's halves; i to n fan out from it.
const STROKES = {
  a: "M5 0H35",
  b: "M40 5V29",
  c: "M40 39V63",
  d: "M5 68H35",
  e: "M0 39V63",
  f: "M0 5V29",
  g: "M5 34H16",
  h: "M24 34H35",
  i: "M7 8L14 26",
  j: "M20 7V28",
  k: "M33 8L26 26",
  l: "M7 60L14 42",
  m: "M20 40V61",
  n: "M33 60L26 42",
  ".": "M49 68h.1",
};

/** @type {Record<string, string>} */
// biome-ignore format: a font reads best in rows
const GLYPHS = {
  0: "abcdefkl", 1: "bc", 2: "abdegh", 3: "abcdh", 4: "bcfgh",
  5: "acdfgh", 6: "acdefgh", 7: "abc", 8: "abcdefgh", 9: "abcdfgh",
  A: "abcefgh", B: "abcdhjm", C: "adef", D: "abcdjm", E: "adefg", F: "aefg", G: "acdefh",
  H: "bcefgh", I: "adjm", J: "bcde", K: "efgkn", L: "def", M: "bcefik", N: "bcefin",
  O: "abcdef", P: "abefgh", Q: "abcdefn", R: "abefghn", S: "acdfgh", T: "ajm", U: "bcdef",
  V: "efkl", W: "bcefln", X: "ikln", Y: "ikm", Z: "adkl",
  "-": "gh", "+": "ghjm", "/": "kl", _: "d", "=": "dgh", "?": "abhm", "'": "j", ":": "jm",
  "*": "ghijklmn", "<": "kn", ">": "il", "(": "kn", ")": "il", "&": "adegikn", "#": "bcdghjm",
};

/** @param {string} text */
export function segmentDisplay(text) {
  const cells = text.toUpperCase().match(CELL) ?? [];
  const characters = Array.from({ length: WIDTH }, (_, at) => {
    const cell = cells[at] ?? " ";
    const lit = (GLYPHS[cell[0]] ?? "") + (cell.endsWith(".") ? "." : "");
    const strokes = Object.entries(STROKES).map(
      ([segment, d]) =>
        svg`<path class="${lit.includes(segment) && "lit"}" d=${d} data-segment=${segment} />`,
    );
    return svg`<g transform="translate(${20 + at * 62} 12) skewX(-5)">${strokes}</g>`;
  });
  return html`<svg class="display" viewBox="0 0 512 92" role="img" aria-label="Display: ${text}">
    ${characters}
  </svg>`;
}
