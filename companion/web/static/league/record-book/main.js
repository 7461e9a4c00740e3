// The record book: the best in each statistic, the champions and the coaches.

import { get, linkTo } from "../../common/api.js";
import { followedResults } from "../../common/following.js";
import { button } from "../../common/forms.js";
import { header } from "../../common/header.js";
import { connect } from "../../common/live.js";
import { counted } from "../../common/numerals.js";
import { html, mount, redraw } from "../../common/page.js";
import { playerLabel } from "../../common/players.js";
import { dayInWords } from "../games/days.js";
import { section, teamLink } from "../games/parts.js";

/** @typedef {keyof typeof SPANS} Span */

const SPANS = { game: "Game", season: "Season", career: "Career" };
const SLOW_MS = 30_000; // the first reading counts every game
const EMPTY = html`<div class="card stack">
  <h2>No records yet</h2>
  <p class="muted">They begin with the first final score. Players have theirs once they are named
    in a game, or in a box score that you type.</p>
</div>`;

const book = followedResults(() => get("/api/record-book", {}, SLOW_MS));

function page() {
  return html`${header()}<main class="page">${book.errorLine()}
    <div class="stack">
      <div class="masthead">
        <h1>Records</h1>
        ${button("Print", () => print(), "quiet no-print")}
      </div>
      ${book.value && body(book.value)}
    </div>
  </main>`;
}

/** @param {Api.RecordBook} book */
function body({ groups, champions, coaches }) {
  if (!groups.length && !champions.length && !coaches.length) return EMPTY;
  const spans = /** @type {Span[]} */ (Object.keys(SPANS));
  const span = spans.find((each) => `#${each}` === location.hash) ?? "game";
  const tabs = spans.map(
    (each) => html`<a class="button ${each === span ? "primary" : "quiet no-print"}" href="#${each}"
      aria-current=${each === span ? "page" : null}>${SPANS[each]}</a>`,
  );
  const hasHonors = champions.length + coaches.length > 0;
  const toHonors = html`<a class="button quiet no-print" href="#honors">Honors</a>`;
  const isAssumed = groups.some(({ records }) =>
    records.some((record) => record[span]?.holders.some((holder) => holder.assumed)),
  );
  return html`${groups.length > 0 && html`<nav class="spans" aria-label="Records">${tabs}${hasHonors && toHonors}</nav>`}
    <div class="record-cards">${groups.map((group) => groupCard(group, span))}</div>
    ${isAssumed && html`<p class="muted">* It rests on an assumed spot.</p>`}
    <div class="record-cards" id="honors">
      ${champions.length > 0 && championsCard(champions)}${coaches.length > 0 && coachesCard(coaches)}
    </div>`;
}

/** @param {Api.RecordGroup} group @param {Span} span */
function groupCard({ title, records }, span) {
  const lines = records.flatMap((record) => {
    const best = record[span];
    if (!best) return [];
    const others = best.shared_by - best.holders.length;
    const value = record.name === "rating" ? best.value.toFixed(1) : best.value.toLocaleString();
    return html`<li>
      <b class="record-value">${value}${best.holders[0].assumed && "*"}</b>
      <div>
        <h3 class="eyebrow">${record.title}</h3>
        ${best.holders.map(holderLine)}
        ${others > 0 && html`<p class="muted">and ${others} more</p>`}
      </div>
    </li>`;
  });
  return lines.length > 0 && section(title, "records", html`<ul>${lines}</ul>`);
}

/** @param {Api.Holder} holder */
function holderLine({ player, team, team_id: teamId, season, game_id: id, played_on, opponent }) {
  const link = teamLink(teamId, team);
  const when =
    id && played_on
      ? html`<a href=${linkTo("/games", { game: id })}
        >${opponent && `against ${opponent}, `}${dayInWords(played_on, "long")}</a>`
      : season?.name;
  return html`<p>${player ? html`<b>${playerLabel(player)}</b>, ${link}` : html`<b>${link}</b>`}
    <small class="muted">${when}</small></p>`;
}

/** @param {Api.Champion[]} champions */
function championsCard(champions) {
  const rows = champions.map(
    ({ competition, competition_id: id, team, team_id: teamId, coach }) => html`<tr>
      <th scope="row"><a class="team-link" href=${linkTo("/competitions", { id })}>${competition}</a></th>
      <td><b>${teamLink(teamId, team)}</b><small class="muted">${coach}</small></td>
    </tr>`,
  );
  return section("Champions", "honors", html`<table><tbody>${rows}</tbody></table>`);
}

/** @param {Api.CoachRecord[]} coaches */
function coachesCard(coaches) {
  const rows = coaches.map(
    ({ coach, teams, won, lost, tied, titles }) => html`<tr>
      <th scope="row">${coach}
        <small class="muted">${teams.length > 3 ? counted(teams.length, "team") : teams.join(", ")}</small></th>
      ${[won, lost, tied, titles].map((count) => html`<td class="number">${count}</td>`)}
    </tr>`,
  );
  const headings = ["Won", "Lost", "Tied", "Titles"].map(
    (title) => html`<th scope="col" class="number">${title}</th>`,
  );
  const head = html`<thead><tr><th scope="col">Coach</th>${headings}</tr></thead>`;
  return section("Coaches", "honors", html`<table>${head}<tbody>${rows}</tbody></table>`);
}

addEventListener("hashchange", redraw);
mount(document.body, page);
connect();
