// Where a game stands: void, unfinished or revised, and what a person can do about that.

import { linkTo, post, send } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, remarkField } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { isUnderWay } from "../../common/situation.js";
import { dayInWords } from "./days.js";
import { section } from "./parts.js";

const counting = new Action();

/** @param {Api.GameDetail} game @param {() => unknown} refresh */
export function statusNotices(game, refresh) {
  const countAgain = () => counting.run(() => setVoid(game, false, refresh));
  return [
    game.void &&
      html`<div class="card notice">
        <p>${game.dispute} This game is void. It counts in no standings, totals or careers.</p>
        ${button(game.dispute ? "Count this one" : "Count it again", countAgain, "no-print")}${counting.errorLine()}
      </div>`,
    game.winner === null && html`<div class="card notice no-print">${unfinished(game)}</div>`,
    game.overtime_is_owed &&
      !state.is_hub &&
      html`<div class="card notice no-print">
        <p>This game was corrected to a tie, which stands unless you play its overtime.</p>
        ${button("Play the overtime", () => openOvertime(game))}
      </div>`,
  ];
}

/** @param {Api.GameDetail} game @param {() => unknown} refresh */
export function openVoiding(game, refresh) {
  const words = html`<p>It stays on record, but counts in no standings, totals or careers.
    You can count it again later.</p>${remarkField("Reason", "reason")}`;
  openForm(
    "Void this game",
    () => words,
    "Void it",
    ({ reason }) => setVoid(game, true, refresh, reason),
  );
}

/** The latest first. @param {Api.GameDetail} game */
export function revisions(game) {
  const lines = game.revisions.map(
    ({ revision, names, score, winner, replaced_on, void: isVoid, reason }) => {
      const ahead = score.home > score.away ? "home" : "away";
      const wasForfeited = winner !== "tie" && (score.home === score.away || winner !== ahead);
      return html`<li>
      <b>${scoreLine(names, score)}</b>${wasForfeited && `, won by ${names[winner]} on a forfeit`}
      ${isVoid && html`<span class="tag bad">Void</span>`}
      <p class="muted">Revision ${revision}${replaced_on && `, replaced on ${dayInWords(replaced_on, "long")}`}${reason && `: ${reason}`}</p>
    </li>`;
    },
  );
  return section("Earlier revisions", "revisions", html`<ol>${lines.reverse()}</ol>`);
}

/** @param {Api.GameDetail} game */
function unfinished({ id }) {
  if (state.is_hub) return html`<p>This game has not been finished at its table.</p>`;
  if (id === state.game_id) {
    return html`<p>This game is on the table${state.paused && ", paused"}.</p>
      <a class="button" href=${linkTo("/referee")}>Referee it</a>`;
  }
  const words = () => reopeningWords("It goes back on the table, paused where it was left.");
  const reopen = () =>
    openForm("Reopen this game", words, "Reopen it", () => send({ do: "open_game", game_id: id }));
  return html`<p>This game was left unfinished.</p>${button("Reopen", reopen)}`;
}

/** At the table, a correction to the same tie sends it to overtime. @param {Api.GameDetail} game */
function openOvertime({ id }) {
  const words = () =>
    reopeningWords("It goes back on the table, and is unfinished until its overtime ends.");
  openForm("Play the overtime", words, "Go to the toss", async () => {
    const now = id === state.game_id ? state : await send({ do: "open_game", game_id: id });
    if (now.winner) await send({ do: "correct", score: now.score }, { version: now.version });
  });
}

/** They follow the table, where a game may begin while the question is open. @param {string} first */
function reopeningWords(first) {
  const { teams, score } = state;
  const names = { home: teams.home.name, away: teams.away.name };
  return html`<p>${first}</p>
    ${
      isUnderWay() &&
      html`<p class="card notice">The game on the table is not over:
      ${scoreLine(names, score)}. It will be left unfinished, and can be reopened in its turn.</p>`
    }`;
}

/** @param {Api.GameDetail} game @param {boolean} isVoid @param {() => unknown} refresh */
async function setVoid({ id }, isVoid, refresh, reason = "") {
  await post("/api/games/{id}", { void: isVoid, reason }, { id });
  refresh();
}

/** @param {Record<Side, string>} names @param {Record<Side, number>} score */
function scoreLine(names, score) {
  return `${names.home} ${score.home}, ${names.away} ${score.away}`;
}
