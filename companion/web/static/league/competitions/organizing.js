// What waits for the organizer, and what else he can do to a competition.

import { linkTo, post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, labeled, openDialog } from "../../common/forms.js";
import { html } from "../../common/page.js";
import { section } from "../games/parts.js";
import { entrantsCard } from "./entrants.js";
import { hasResult } from "./rounds.js";
import { stagesCard } from "./stages.js";

/** @typedef {Api.CompetitionDetail} Detail */

/** @type {Record<Api.Settlement, [string, string]>} */
const SETTLEMENTS = {
  replay: ["Make the change", "The change stands."],
  keep_bracket: ["Change it on record only", "The change stands, and the same teams play on."],
  discard: ["Drop the change", "The competition stays as it is."],
};

/** @param {Detail} detail @param {() => unknown} refresh */
export function notices(detail, refresh) {
  const { id, stage, stages, matchups, decisions, champion } = detail;
  const inStage = matchups.filter((each) => each.stage === stage);
  const isPlayed = inStage.every(hasResult);
  const mayClose = inStage.length > 0 && isPlayed && !detail.finished && !inStage[0].part;
  const [{ name, format }, next] = [stages[stage], stages[stage + 1]];
  const verb = next ? `Go on to: ${next.name}` : "Name the champion";
  // In an open league every matchup has a result after each game, so that is no sign of its end.
  const [why, look] =
    format === "open"
      ? ["it goes on until you close it", ""]
      : ["every matchup has a result", "primary"];
  const close = () =>
    confirm(verb, `This closes ${name}. Its results can still be changed.`, refresh, () =>
      post("/api/competitions/{id}/advance", { stage }, { id }),
    );
  return [
    champion && html`<p class="card champion"><span class="eyebrow">Champion</span>${champion}</p>`,
    detail.finished && html`<div class="row no-print">${nextSeason(id)}</div>`,
    decisions.map((decision) => decisionCard(id, decision, refresh)),
    mayClose &&
      !decisions.length &&
      html`<div class="card notice no-print"><p>${name}: ${why}.</p>${button(verb, close, look)}</div>`,
  ];
}

/** @param {string} id */
function nextSeason(id) {
  return html`<a class="button" href=${linkTo("/competitions", { new: id })}>Start next season</a>`;
}

/**
 * Asks at once about a change that has just been held, since the page's notice may be far above.
 * @param {string} id @param {Api.Decision} decision @param {() => unknown} refresh
 */
export function openDecision(id, decision, refresh) {
  openDialog("A change waits for you", (dialog) => {
    const decided = () => {
      dialog.close();
      return refresh();
    };
    return html`<div class="stack">
      ${decisionCard(id, decision, decided)}
      <div class="actions">${button("Decide later", () => dialog.close())}</div>
    </div>`;
  });
}

/** @param {string} id @param {Api.Decision} decision @param {() => unknown} refresh */
function decisionCard(id, { matchup, words, undoes, settlements }, refresh) {
  const buttons = settlements.map((settlement) => {
    const [verb, meaning] = SETTLEMENTS[settlement];
    const cost = settlement === "replay" && undoes.length ? ` It clears ${undoes.join("; ")}.` : "";
    return button(verb, () =>
      confirm(verb, meaning + cost, refresh, () =>
        post("/api/competitions/{id}/settle", { matchup, settlement }, { id }),
      ),
    );
  });
  return html`<div class="card notice" role="alert">
    <p><b>Nothing moves until you decide.</b> ${words}</p><div class="row no-print">${buttons}</div>
  </div>`;
}

/** @param {Detail} detail @param {() => unknown} refresh */
export function organizing(detail, refresh) {
  const { id, name, put_away: isPutAway, weigh_once: weighsOnce } = detail;
  const change = (/** @type {Api.CompetitionChanges} */ changes) =>
    post("/api/competitions/{id}", changes, { id });
  const rename = () =>
    openForm(
      "Rename",
      () => labeled("Name", html`<input name="name" value=${name} maxlength="40" required>`),
      "Rename it",
      (fields) => change({ name: fields.name }).then(refresh),
    );
  /** @param {string} verb @param {string} meaning @param {() => Promise<unknown>} act */
  const asking = (verb, meaning, act) => button(verb, () => confirm(verb, meaning, refresh, act));
  const closed = detail.stages.filter((stage) => stage.closed).at(-1);
  const tools = html`<p class="muted">It is played under the ${detail.rules} rules, with a weigh-in
      ${weighsOnce ? "that holds for all of a team's games" : "for each game"}.</p>
    <div class="row">
      ${button("Rename", rename)}
      ${!detail.finished && nextSeason(id)}
      ${asking(weighsOnce ? "Weigh for each game" : "Weigh only once", "This is for games from now on.", () => change({ weigh_once: !weighsOnce }))}
      ${closed && asking(`Reopen: ${closed.name}`, "The next stage must not have begun.", () => post("/api/competitions/{id}/reopen", undefined, { id }))}
      ${asking(isPutAway ? "Bring it back" : "Put it away", "While it is put away, no table offers its matchups. Nothing is deleted.", () => change({ put_away: !isPutAway }))}
    </div>`;
  return html`<div class="cards wide">
    ${entrantsCard(detail, refresh)}
    <div class="stack">
      ${stagesCard(detail, refresh)}
      ${section("This competition", "stack no-print", tools)}
    </div>
  </div>`;
}

/** @param {string} verb @param {string} meaning @param {() => unknown} refresh @param {() => Promise<unknown>} act */
function confirm(verb, meaning, refresh, act) {
  openForm(
    verb,
    () => html`<p>${meaning}</p>`,
    "Yes",
    () => act().then(refresh),
  );
}
