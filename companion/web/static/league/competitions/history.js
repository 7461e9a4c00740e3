// What has happened to the results: changes with their reasons, and appeals with their rulings.

import { post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, remarkField } from "../../common/forms.js";
import { html } from "../../common/page.js";
import { section } from "../games/parts.js";
import { hasResult } from "./rounds.js";

/** @import { Matchup, Opener } from "./rounds.js" */

/** @param {Api.HistoryLine[]} lines */
export function historyCard(lines) {
  const items = lines.map(
    ({ on, words, remark }) => html`<li>
      <p>${words}.</p>
      ${remark && html`<blockquote>${remark}</blockquote>`}
      <p class="muted">${new Date(on).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</p>
    </li>`,
  );
  const none = html`<p class="muted">No result has been changed or appealed against.</p>`;
  return section("History of results", "history", items.length ? html`<ol>${items}</ol>` : none);
}

/** @param {Api.CompetitionDetail} detail @param {Opener} open @param {() => unknown} refresh */
export function appealNotices({ id, appeals, matchups }, open, refresh) {
  return Object.entries(appeals).map(([matchup, appeal]) => {
    const standing = matchups.find((each) => each.id === matchup && hasResult(each));
    const what = standing
      ? html`<b>${standing.home} v ${standing.away}</b>`
      : "A result that has since been cleared";
    const rule = () => (standing ? open(standing) : openRuling(id, matchup, appeal, refresh));
    return html`<div class="card notice">
      <p>${what} is under appeal: ${appeal}</p>
      ${button("Rule on it", rule, "no-print")}
    </div>`;
  });
}

/** @param {string} id @param {string} matchup @param {string} appeal @param {() => unknown} refresh */
function openRuling(id, matchup, appeal, refresh) {
  const body = () => html`<p>${appeal}</p>${remarkField("Your ruling", "ruling", true)}`;
  openForm("Rule on the appeal", body, "Save", ({ ruling }) =>
    post("/api/competitions/{id}/appeals", { matchup, ruling }, { id }).then(refresh),
  );
}

/** @param {string} id @param {Matchup} matchup @param {() => unknown} refresh */
export function openAppeal(id, matchup, refresh) {
  const body =
    () => html`<p class="muted">The result stands until you rule. Everyone can read this.</p>
    ${remarkField("Who appeals, and why?", "appeal", true)}`;
  openForm(`Appeal: ${matchup.home} v ${matchup.away}`, body, "Note the appeal", ({ appeal }) =>
    post("/api/competitions/{id}/appeals", { matchup: matchup.id, appeal }, { id }).then(refresh),
  );
}
