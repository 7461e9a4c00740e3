// A table and its score, and a matchup that waits: for the organizer, the TV and a phone.

import { html, withElement } from "../../common/page.js";
import { paintTeams, SIDES } from "../../common/teams.js";

/** @param {Api.HallTable} table @param {View} [tools] */
export function tableTile(table, tools) {
  const { name, placed } = table;
  const game = gameOn(table);
  const [look, status] = standing(table);
  const isToCome = placed && !game?.has_begun;
  const lines = SIDES.map(
    (side) => html`<p class="entrant" data-side=${side}>
      ${game && html`<i class="swatch"></i>`}
      <span>${game?.teams[side].name ?? placed?.[side]}</span><b>${game?.score[side]}</b>
    </p>`,
  );
  const colors = withElement((tile) => game && paintTeams(game.teams, tile));
  return html`<section class="card tile" data-look=${look} aria-label=${name} ${colors}>
    <div class="tile-head"><h2>${name}</h2><span>${status}</span></div>
    ${game || placed ? lines : html`<p class="muted no-game">No game</p>`}
    ${isToCome && whoIsNotCleared(placed)}
    <p class="matchup-note">${note(table)}</p>
    ${tools}
  </section>`;
}

/** @param {Api.HallMatchup[]} matchups @param {(matchup: Api.HallMatchup) => View} [beside] */
export function matchupList(matchups, beside) {
  const rows = matchups.map(
    (each) => html`<li>
      <span><b>${versus(each)}</b> <span class="muted">${each.round_name}</span>
        ${whoIsNotCleared(each)}
      </span>${beside?.(each)}
    </li>`,
  );
  return html`<ol class="waiting">${rows}</ol>`;
}

/** It is brief, since the TV shrinks to fit its list. @param {Api.HallMatchup} matchup */
function whoIsNotCleared(matchup) {
  const [side, other] = matchup.not_cleared;
  const words = other ? "Neither is cleared" : `Not cleared: ${matchup[side]}`;
  return side && html`<small class="not-cleared">${words}</small>`;
}

/** @param {{ home: string, away: string }} matchup */
export function versus({ home, away }) {
  return `${home} v ${away}`;
}

/** @param {Api.HallTable} table */
export function isPlaying({ game, placed }) {
  return Boolean(placed?.has_begun || (game && !game.is_over && game.has_begun));
}

/** A finished game gives way to the next. @param {Api.HallTable} table */
function gameOn(table) {
  const { game, placed } = table;
  return !placed || game?.matchup === placed.id || (isPlaying(table) && !game?.is_over)
    ? game
    : null;
}

/** @param {Api.HallTable} table */
function standing(table) {
  const game = gameOn(table);
  if (!table.online) return ["offline", table.has_left ? "Has left" : "Offline"];
  if (game && !game.is_over && (table.out || table.called_off)) return ["offline", game.status];
  if (game && !game.is_over) return ["live", game.status];
  if (table.placed && table.kind === "paper") return ["live", "On paper"];
  if (table.placed && !table.placed.has_begun) return ["next", "Up next"];
  return ["idle", table.out ? "Taken out" : (game?.status ?? "Free")];
}

/** @param {Api.HallTable} table */
function note(table) {
  const { placed, out, called_off: calledOff } = table;
  if (calledOff) return "It is free once its people end this game.";
  const game = gameOn(table);
  const isOther = game && placed && game.matchup !== placed.id;
  const about = isOther ? `Then: ${versus(placed)}` : placed?.round_name;
  const time = game && `${Math.floor(game.seconds / 60)} min`;
  const isFriendly = game && !game.matchup;
  return [about, isFriendly && "Friendly", time, out && placed && "Its result still counts"]
    .filter(Boolean)
    .join(" · ");
}
