// A game's teams, score, date and forfeit: entered for a game played elsewhere, or changed.

import { post, randomId } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { labeled, remarkField } from "../../common/forms.js";
import { html, redraw } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { savedTeams } from "../teams/saved.js";
import { dayInDigits } from "./days.js";
import { wasEntered } from "./parts.js";

/** @import { Fields } from "../../common/form-dialog.js" */

const SIDE_NAMES = { home: "Home", away: "Away" };

/** @param {(id: number, names: Record<Side, string>) => unknown} entered */
export function openGameEntry(entered) {
  const uid = randomId();
  openForm("Enter a game", resultFields(), "Enter it", async (fields) => {
    const names = { home: fields.home.trim(), away: fields.away.trim() };
    const score = { home: Number(fields.home_score), away: Number(fields.away_score) };
    const game = { ...names, score, played_on: fields.played_on, forfeit: sideIn(fields.forfeit) };
    const { id, changed } = await post("/api/games", { ...game, uid });
    // An earlier try got through unanswered, and the form may have been mended since.
    if (!changed) await post("/api/games/{id}", game, { id });
    entered(id, names);
  });
}

/** @param {Api.GameDetail} game @param {() => unknown} refresh */
export function openGameChanges(game, refresh) {
  const fields = resultFields(game);
  const body = () => [fields(), remarkField("Reason for the change", "reason")];
  openForm("Change this game", body, "Save", async (_, { reason, ...changed }) => {
    if (!Object.keys(changed).length) return;
    await post("/api/games/{id}", { ...gameChanges(changed), reason }, { id: game.id });
    refresh();
  });
}

/** @param {Partial<Fields>} changed @returns {Api.GameChanges} */
function gameChanges({ home, away, home_score, away_score, played_on, forfeit }) {
  const points = (/** @type {string | undefined} */ typed) =>
    typed === undefined ? undefined : Number(typed);
  const hasScore = (home_score ?? away_score) !== undefined;
  return {
    home: home?.trim(),
    away: away?.trim(),
    score: hasScore ? { home: points(home_score), away: points(away_score) } : undefined,
    played_on,
    forfeit: forfeit === undefined ? undefined : sideIn(forfeit),
  };
}

/** @param {string} choice */
function sideIn(choice) {
  return SIDES.find((side) => side === choice) ?? null;
}

/** A view of the fields, filled from the game as it is now. @param {Api.GameDetail} [game] */
function resultFields(game) {
  /** @type {Api.ListedTeam[]} */
  let saved = [];
  savedTeams().then(
    (teams) => {
      saved = teams;
      redraw();
    },
    () => {}, // a name can still be typed
  );
  let isForfeit = Boolean(game?.forfeit);
  const chooseForfeit = (/** @type {On<HTMLSelectElement>} */ event) => {
    isForfeit = Boolean(event.currentTarget.value);
    redraw();
  };

  const sideEntry = (/** @type {Side} */ side) => {
    const name = html`<input name=${side} value=${game?.teams[side].name} list="saved-teams"
      autocomplete="off" required pattern=".*\\S.*" title="A team's name">`;
    const score = html`<input name="${side}_score" value=${game?.score[side]}
      aria-label="${SIDE_NAMES[side]} score" inputmode="numeric" autocomplete="off"
      ?required=${!isForfeit} pattern="[0-9]{1,4}" title="A whole number, up to 9999">`;
    return html`<div class="side-entry">
      ${labeled(`${SIDE_NAMES[side]} team`, name)}${labeled("Score", score)}
    </div>`;
  };
  const day = html`<input type="date" name="played_on" min="1900-01-01" max="9999-12-31" required
    value=${dayInDigits(game?.played_on ?? undefined)}>`;
  const forfeit = html`<select name="forfeit" @change=${chooseForfeit}>
    <option value="">No forfeit</option>
    ${SIDES.map(
      (side) => html`<option value=${side} ?selected=${game?.forfeit === side}
      >The ${side} team gave up</option>`,
    )}
  </select>`;
  return () => html`${SIDES.map(sideEntry)}
    <datalist id="saved-teams">${saved.map(({ name }) => html`<option value=${name}></option>`)}</datalist>
    <p class="muted">A name that the box does not know makes a new team.</p>
    ${labeled("Date", day)}
    ${(!game || wasEntered(game)) && labeled("Forfeit", forfeit)}
    ${isForfeit && html`<p class="muted">The other team wins. No score is needed.</p>`}`;
}
