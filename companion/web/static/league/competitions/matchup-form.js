// One matchup: play it here, or say how it ended.

import { BoxError, get, post, send } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, labeled, remarkField } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html, redraw } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { isUnderWay, scoreWords } from "../../common/situation.js";
import { SIDES } from "../../common/teams.js";
import { openAppeal } from "./history.js";
import { openDecision } from "./organizing.js";
import { openRescheduling } from "./rescheduling.js";
import { hasResult } from "./rounds.js";

/** @import { Matchup } from "./rounds.js" */

/** @param {Api.CompetitionDetail} detail @param {Matchup} matchup @param {() => unknown} refresh */
export function openMatchup(detail, matchup, refresh) {
  const { id, appeals } = detail;
  const { home, away, status, game_id: gameId } = matchup;
  const appeal = appeals[matchup.id];
  const isDecided = hasResult(matchup);
  let { version } = matchup;
  /** @type {Record<string, string | false>} */
  const endings = {
    played: "It was played",
    home: `${home} forfeited`,
    away: `${away} forfeited`,
    both: "Both forfeited",
    cancel: "It is cancelled",
    clear: status !== "ready" && "It is still to be played",
  };
  let ending = matchup.forfeit ?? (status === "cancelled" ? "cancel" : "played");
  const points = { home: `${matchup.score?.home ?? ""}`, away: `${matchup.score?.away ?? ""}` };
  const starting = new Action();

  const choose = (/** @type {On<HTMLSelectElement>} */ event) => {
    ending = event.currentTarget.value;
    redraw();
  };
  const pointsField = (/** @type {Side} */ side) => {
    const typed = (/** @type {On<HTMLInputElement>} */ event) => {
      points[side] = event.currentTarget.value;
      redraw();
    };
    const input = html`<input name=${side} type="number" inputmode="numeric" min="0" max="999"
      required value=${points[side]} @input=${typed}>`;
    return labeled(matchup[side], input);
  };
  const winnerField = () => {
    const options = SIDES.map(
      (side) =>
        html`<option value=${side} ?selected=${side === matchup.winner}>${matchup[side]}</option>`,
    );
    const select = html`<select name="winner" required><option></option>${options}</select>`;
    return labeled("It cannot end level. Who goes on?", select);
  };
  const appealInstead = () => {
    dialog.close();
    openAppeal(id, matchup, refresh);
  };
  const rescheduleInstead = () => {
    dialog.close();
    openRescheduling(detail, matchup, refresh);
  };
  const body = () => {
    const options = Object.entries(endings).map(
      ([value, words]) =>
        words && html`<option value=${value} ?selected=${value === ending}>${words}</option>`,
    );
    const isLevel = points.home !== "" && Number(points.home) === Number(points.away);
    return [
      status === "ready" && !state.is_hub && playHere(matchup, starting),
      matchup.note && html`<p>${matchup.note}.</p>`,
      gameId &&
        html`<p class="muted">It has <a href="/games?game=${gameId}">a game on record</a>.
          ${!matchup.typed && "A result that you enter here outranks that game's, and leaves its record as it is."}</p>`,
      appeal && html`<p class="card notice">Under appeal: ${appeal}</p>`,
      labeled("Result", html`<select @change=${choose}>${options}</select>`),
      ending === "played" && html`<div class="two-scores">${SIDES.map(pointsField)}</div>`,
      ending === "played" && matchup.part && isLevel && winnerField(),
      appeal && remarkField("Your ruling, whether or not the result stands", "ruling", true),
      isDecided && !appeal && remarkField("Reason for a change", "reason"),
      html`<div class="row">
        ${button("Reschedule", rescheduleInstead, "quiet")}
        ${isDecided && !appeal && button("Note an appeal", appealInstead, "quiet")}
      </div>`,
    ];
  };
  /** Once he has been told of another's change, he may save over it. @param {BoxError} error @returns {Promise<never>} */
  const overtaken = async (error) => {
    if (error.code !== "stale") throw error;
    const { matchups } = await get("/api/competitions/{id}", { id });
    const now = matchups.find((each) => each.id === matchup.id);
    if (!now || now.home !== home || now.away !== away) throw error;
    version = now.version;
    throw new BoxError(`${error.message} Save again to replace that.`, error.code, error.status);
  };
  const save = async (/** @type {Record<string, string>} */ fields) => {
    const { ruling, reason = "After an appeal" } = fields;
    const seen = { matchup: matchup.id, home, away, version };
    const said = { ...seen, ...resultOf(ending, fields), ...(isDecided && { reason }) };
    const reply = await post("/api/competitions/{id}/results", said, { id }).catch(overtaken);
    if (ruling) {
      await post("/api/competitions/{id}/appeals", { matchup: matchup.id, ruling }, { id });
    }
    const decision = reply.decisions.find((each) => each.matchup === matchup.id);
    if (decision) openDecision(id, decision, refresh);
    refresh();
  };
  const dialog = openForm(`${home} v ${away}`, body, "Save", save);
}

/** @param {string} ending @param {Record<string, string>} fields */
function resultOf(ending, fields) {
  if (ending === "cancel" || ending === "clear") return { [ending]: true };
  const sideNamed = (name = "") => SIDES.find((side) => side === name);
  if (ending === "both") return { forfeit: /** @type {const} */ ("both") };
  if (ending !== "played") return { forfeit: sideNamed(ending) };
  const score = { home: Number(fields.home), away: Number(fields.away) };
  return { score, winner: sideNamed(fields.winner) };
}

/** @param {Matchup} matchup @param {Action} starting */
function playHere({ id }, starting) {
  const { version } = state;
  const leavesOne = isUnderWay();
  const start = () =>
    starting.run(async () => {
      await send({ do: "new_game", matchup: id }, { version });
      location.assign("/referee");
    });
  return html`<div class="stack play-here">
    ${leavesOne && html`<p class="error">The game on the table is not over: ${scoreWords(state)}.</p>`}
    ${button(leavesOne ? "Leave that, and play this here" : "Play it on this table", start)}
    ${starting.errorLine()}
  </div>`;
}
