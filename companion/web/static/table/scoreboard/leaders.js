// Each team's leaders, one at a time, so that the words can be read across a room.

import { fitted } from "../../common/fitted.js";
import { state } from "../../common/live.js";
import { leaders } from "../../common/live-statistics.js";
import { html, redraw } from "../../common/page.js";
import { playerLabel } from "../../common/players.js";
import { SIDES } from "../../common/teams.js";
import { recordsOf } from "./records.js";

const TURN_MS = 5000;

let turn = 0;
setInterval(() => {
  turn++;
  redraw();
}, TURN_MS);

/** Null while a play is on, and until somebody has been named. */
export function leadersRow() {
  const all = leaders();
  const playIsOn = state.phase === "live" || state.awaiting;
  if (!all || playIsOn) return null;
  const cards = SIDES.map((side) => [
    ...recordsOf(side).map(({ who, words }) => ({
      group: "New record",
      number: "",
      name: who,
      words,
    })),
    ...all[side],
  ]);
  if (!cards.flat().length) return null;
  return html`<section class="leaders" aria-label="Leaders">
    ${SIDES.map((side, at) => card(side, cards[at][turn % cards[at].length]))}
  </section>`;
}

/** @param {Side} side @param {Api.Leader} [leader] */
function card(side, leader) {
  if (!leader) return html`<div></div>`;
  return html`<div class="leader" data-side=${side}>
    <span class="visually-hidden">${state.teams[side].name}</span>
    <div class="leader-player team-fill">
      <span class="leader-group">${leader.group.replace("interception", "int.").replace("_", " ")}</span>
      ${fitted("leader-name", playerLabel(leader))}
    </div>
    ${fitted("leader-line", leader.words)}
  </div>`;
}
