// The two sides, and their colors, with ink that can be read on any of them.

/** @type {Side[]} */
export const SIDES = ["home", "away"];

/** @param {Side} side */
export function otherSide(side) {
  return side === "home" ? "away" : "home";
}

/** What a yard gained by `side` adds to the spot. @param {Side | null} [side] */
export function direction(side) {
  return side === "away" ? -1 : 1;
}

/**
 * Within `element`, anything with data-side="home" or "away" then has --team and --team-ink.
 * @param {Teams} teams @param {HTMLElement} element
 */
export function paintTeams(teams, element) {
  for (const side of SIDES) {
    element.style.setProperty(`--${side}`, teams[side].color);
    element.style.setProperty(`--${side}-ink`, inkOn(teams[side].color));
  }
}

/** Black or white, whichever has more contrast: never under 4.5:1. @param {string} color */
function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const part = Number.parseInt(color.slice(at, at + 2), 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  return (luminance + 0.05) / 0.05 > 1.05 / (luminance + 0.05) ? "#000000" : "#ffffff";
}
