// Matchups, by round.

import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { runsOf, section } from "../games/parts.js";

/** @typedef {Api.MatchupDetail} Matchup */
/** @typedef {{ key: string, name: string, matchups: Matchup[] }} Round */
/** @typedef {(matchup: Matchup) => unknown} Opener */

/** @param {Matchup} matchup */
export function hasResult({ status }) {
  return status === "final" || status === "cancelled";
}

/** @param {Matchup[]} matchups @returns {Round[]} */
export function roundsOf(matchups) {
  return runsOf(matchups, (each) => `${each.stage}/${each.round}`).map(([key, matchups]) => {
    const name = [...new Set(matchups.map((each) => each.round_name))].join(" and ");
    return { key, name, matchups };
  });
}

/** The first that has a game to play, or else the last. @param {Round[]} rounds */
export function currentRound(rounds) {
  const isOpen = (/** @type {Matchup} */ each) => ["ready", "playing"].includes(each.status);
  return rounds.find((round) => round.matchups.some(isOpen)) ?? rounds.at(-1);
}

/** @param {Round[]} rounds @param {{ open?: Opener, tools?: (round: Round) => View }} [options] */
export function roundCards(rounds, { open, tools } = {}) {
  const cards = rounds.map((round) => {
    const rows = round.matchups.map((each) => html`<li>${matchupBox(each, open)}</li>`);
    const title =
      round.matchups[0].stage && !round.matchups[0].part ? stageTitle(round) : round.name;
    return section(title, "round", html`<ul>${rows}</ul>`, tools?.(round));
  });
  return html`<div class="cards">${cards}</div>`;
}

/** Two teams, one above the other. With `open` it is a button. @param {Matchup} matchup @param {Opener} [open] */
export function matchupBox(matchup, open) {
  const { status, winner, slots, forfeit } = matchup;
  const score =
    matchup.score ?? (status === "playing" && state?.matchup === matchup.id ? state.score : null);
  const lines = SIDES.map(
    (
      side,
    ) => html`<span class="entrant" ?data-won=${winner === side} ?data-lost=${winner && winner !== side}>
      ${slots && html`<small>${slots[side].seed}</small>`}
      <span class="${!matchup[side] && "muted"}">${matchup[side] ?? slots?.[side].words}</span>
      <b>${forfeit === side || forfeit === "both" ? html`<abbr title="Forfeit">F</abbr>` : score?.[side]}</b>
    </span>`,
  );
  const note = [
    matchup.number ? `Game ${matchup.number}` : matchup.group,
    statusWords(matchup),
    whenWords(matchup),
  ];
  const content = html`${lines}<span class="matchup-note" title=${matchup.note}>${note.filter(Boolean).join(" · ")}</span>`;
  if (!open) {
    return html`<div class="matchup" data-status=${status}>${content}</div>`;
  }
  return html`<button class="matchup" type="button" data-status=${status}
    @click=${() => open(matchup)}>${content}</button>`;
}

/** @param {Matchup} matchup */
function statusWords({ id, status, note, needs_winner: needsWinner }) {
  if (needsWinner) return "Level: name the winner";
  if (note) return note;
  if (status === "playing") return state?.matchup === id ? "Live" : "Begun";
  return status === "cancelled" ? "Cancelled" : "";
}

/** @param {Matchup} matchup */
function whenWords({ when }) {
  if (!when) return "";
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  if (!when.includes("T")) return new Date(`${when}T12:00`).toLocaleDateString(undefined, day);
  return new Date(when).toLocaleString(undefined, { ...day, hour: "numeric", minute: "2-digit" });
}

/** @param {Round} round */
function stageTitle({ name, matchups }) {
  return `Stage ${matchups[0].stage + 1}: ${name}`;
}
