// One competition. The page keeps up with it, whoever changes it.

import { get } from "../../common/api.js";
import { followedResults } from "../../common/following.js";
import { button } from "../../common/forms.js";
import { html, redraw } from "../../common/page.js";
import { openSite } from "../../posts/site.js";
import { bracket } from "./bracket.js";
import { appealNotices, historyCard } from "./history.js";
import { openMatchup } from "./matchup-form.js";
import { offerCards } from "./offers.js";
import { notices, organizing } from "./organizing.js";
import { openRescheduling } from "./rescheduling.js";
import { schedule } from "./schedule.js";
import { leaderCards, standingsCard, tablesOf } from "./standings.js";

const NO_LEADERS = html`<p class="muted">Leaders come from games with their players named, and
  from box scores that you type.</p>`;

/** @param {string} id */
export function competitionView(id) {
  const loaded = followedResults(async () => {
    const detail = await get("/api/competitions/{id}", { id });
    document.title = `${detail.name} · Electric Football Companion`;
    return detail;
  });
  // They are read from every game, so only while they are on show.
  const leaders = followedResults(async () =>
    location.hash === "#leaders" ? get("/api/competitions/{id}/leaders", { id }) : null,
  );
  const history = followedResults(async () =>
    location.hash === "#history" ? get("/api/competitions/{id}/history", { id }) : null,
  );
  const offered = followedResults(() => get("/api/competitions/{id}/offers", { id }));
  const refresh = () => Promise.all([loaded.refresh(), offered.refresh()]);
  const offers = (/** @type {boolean} */ areNew) =>
    offerCards(
      offered.value?.offers.filter((each) => each.is_new === areNew) ?? [],
      "competition",
      refresh,
    );
  addEventListener("hashchange", () => {
    leaders.refresh();
    history.refresh();
    redraw();
  });

  /** @param {Api.CompetitionDetail} detail @returns {Record<string, () => View>} */
  const parts = (detail) => {
    const open = (/** @type {Api.MatchupDetail} */ each) =>
      (each.home && each.away ? openMatchup : openRescheduling)(detail, each, refresh);
    const standings = () => tablesOf(detail).map((table) => standingsCard(table, detail.teams));
    const leading = leaders.value && leaderCards(leaders.value);
    return {
      Schedule: () => schedule(detail, open, refresh),
      Standings: () => html`<div class="cards wide">${standings()}</div>`,
      ...(detail.matchups.some((each) => each.part) && { Bracket: () => bracket(detail, open) }),
      Leaders: () =>
        leading && (leading.length ? html`<div class="cards wide">${leading}</div>` : NO_LEADERS),
      Teams: () => organizing(detail, refresh),
      History: () => [history.value && historyCard(history.value.history), offers(false)],
    };
  };

  const body = (/** @type {Api.CompetitionDetail} */ detail) => {
    const views = parts(detail);
    const usual = detail.matchups.at(-1)?.part ? "Bracket" : "Schedule";
    const anchor = (name = "") => `#${name.toLowerCase()}`;
    const shown = Object.keys(views).find((name) => anchor(name) === location.hash) ?? usual;
    const tabs = Object.keys(views).map(
      (name) =>
        html`<a href=${anchor(name)} aria-current=${name === shown ? "page" : null}>${name}</a>`,
    );
    return html`<div class="masthead">
        <h1>${detail.name}</h1>
        <div class="row no-print">
          <a class="button quiet" href="/tv?id=${id}">TV</a>
          <a class="button quiet" href="/api/competitions/${id}/xlsx" download>Workbook</a>
          ${button("Web site", () => openSite(id), "quiet")}
          ${button("Print", () => print(), "quiet")}
        </div>
      </div>
      ${notices(detail, refresh)}
      ${appealNotices(detail, (each) => openMatchup(detail, each, refresh), refresh)}
      ${offers(true)}
      <nav class="tabs no-print" aria-label="Parts of the competition">${tabs}</nav>
      ${views[shown]()}`;
  };
  return () => html`${loaded.errorLine()}
    <div class="stack">${loaded.value ? body(loaded.value) : html`<h1>Competition</h1>`}</div>`;
}
