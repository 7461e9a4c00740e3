// A score sheet for the matchup on each paper table.

import { connect } from "../../common/live.js";
import { html, mount } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { notClearedWords } from "../../common/up-next.js";
import { hall } from "../hall/live-hall.js";
import { frame, isWanted } from "./frame.js";

const PERIODS = ["1", "2", "3", "4", "OT"];
const PLAYS = Array.from({ length: 20 }, (_, index) => index + 1);
const SCORES = 10;
const ABOUT =
  "The coaches bring it back to the desk, where you type its result. " +
  "A table with no matchup has a blank sheet.";

/** @param {number} count */
const blanks = (count) => Array.from({ length: count }, () => html`<td></td>`);

/** @param {View[]} titles @param {View[]} rows */
function grid(titles, rows) {
  return html`<table>
    <thead><tr>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row}</tr>`)}</tbody>
  </table>`;
}

/** @param {Api.HallTable} table */
function scoreSheet({ name, placed }) {
  const teams = SIDES.map(
    (side) => html`<th scope="row"><small>${side}</small> ${placed?.[side]}</th>${blanks(6)}`,
  );
  const plays = PERIODS.map(
    (period) => html`<th scope="row">${period}</th>
      <td><span class="ticks">${PLAYS.map((play) => html`<span>${play}</span>`)}</span></td>`,
  );
  const scores = Array.from({ length: SCORES }, () => blanks(4));
  return html`<section class="paper score-sheet" aria-label=${name}>
    <h2>${name}${placed && html` <small>${placed.round_name}</small>`}</h2>
    <p><b>${placed && notClearedWords(placed)}</b></p>
    <div class="line-score">${grid(["Team", ...PERIODS, "Final"], teams)}</div>
    <div class="plays">${grid(["Period", "Cross off each play"], plays)}</div>
    <div class="scores">${grid(["Period", "Team", "How it scored", "Score"], scores)}</div>
    <div class="signatures">${SIDES.map((side) => html`<p>Signed for ${placed?.[side] ?? side}</p>`)}</div>
  </section>`;
}

function page() {
  const tables = hall?.tables.filter((table) => table.kind === "paper" && isWanted(table));
  const about =
    tables && html`<p class="muted">${tables.length ? ABOUT : "There is no paper table."}</p>`;
  return frame("Score sheets", about, tables?.map(scoreSheet) ?? []);
}

mount(document.body, page);
connect();
