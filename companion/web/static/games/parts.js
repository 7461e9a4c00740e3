// What the season and a game's record both show.

import { state } from "../common/live.js";
import { html, withElement } from "../common/page.js";
import { paintTeams } from "../common/teams.js";

/** @typedef {Api.ListedGame | Api.GameDetail} Game */

/** @param {Game} game @param {"long" | "full"} dateStyle */
export function dayOf(game, dateStyle) {
  return game.played_on && new Date(game.played_on).toLocaleDateString(undefined, { dateStyle });
}

/** Gives an element this game's colors, in place of those at the table. @param {Game} game */
export function colorsOf(game) {
  return withElement((element) => paintTeams(game.teams, element));
}

/** @param {Game} game */
export function statusTag({ id, status }) {
  if (status === "Final") return html`<span class="tag">Final</span>`;
  if (id === state.game_id) return html`<span class="tag accent">Live · ${status}</span>`;
  return html`<span class="tag">Unfinished · ${status}</span>`;
}

/** @param {Game} game @param {Side} side */
export function teamName(game, side) {
  return html`<span class="team-name" data-side=${side}
    ><span class="swatch"></span>${game.teams[side].name}</span>`;
}

/** @param {string} title @param {string} look @param {View} content */
export function section(title, look, content) {
  return html`<section class="card part ${look}" aria-label=${title}>
    <h2>${title}</h2>${content}
  </section>`;
}

/** With a true minus sign. @param {number} count */
export function numeral(count) {
  return String(count).replace("-", "−");
}

/**
 * Runs of neighbors that have the same key, as [key, items].
 * @template Item, Key @param {Item[]} items @param {(item: Item) => Key} keyOf
 */
export function runsOf(items, keyOf) {
  /** @type {[Key, Item[]][]} */
  const runs = [];
  for (const item of items) {
    const [last, key] = [runs.at(-1), keyOf(item)];
    if (last?.[0] === key) last[1].push(item);
    else runs.push([key, [item]]);
  }
  return runs;
}
