// The drawn bracket. It is sized in em, so that a TV or a sheet of paper can take it whole.

import { html, styles, svg } from "../../common/page.js";
import { runsOf } from "../games/parts.js";
import { matchupBox } from "./rounds.js";

/** @import { Matchup, Opener } from "./rounds.js" */
/** @typedef {{ title: string, matchups: Matchup[] }} Tree */

const [BOX_WIDTH, COLUMN, BOX_HEIGHT, ROW, TOP] = [12, 14, 4.2, 4.8, 2];

/** @param {Api.CompetitionDetail} detail @param {Opener} [open] */
export function bracket(detail, open) {
  const note = detail.stages.at(-1)?.note;
  const trees = treesOf(detail.matchups).map(
    (tree) => html`<section class="tree" tabindex="0" aria-label=${tree.title}>
      ${drawing(tree, open)}
    </section>`,
  );
  return [note && html`<p class="muted">${note}</p>`, trees];
}

/** @param {Matchup[]} matchups @returns {Tree[]} */
export function treesOf(matchups) {
  const of = (/** @type {string[]} */ ...parts) =>
    matchups.filter((each) => parts.includes(each.part ?? ""));
  return [
    { title: "Bracket", matchups: of("main", "third_place", "final", "second_final") },
    { title: "Losers' bracket", matchups: of("losers") },
    { title: "Consolation bracket", matchups: of("consolation") },
  ].filter((tree) => tree.matchups.length);
}

/** @param {Tree} tree @param {Opener} [open] */
export function drawing({ matchups }, open) {
  const columns = runsOf(matchups, (each) => each.round).map(([, round]) => round);
  const rows = rowsOf(columns);
  const columnOf = (/** @type {Matchup} */ each) => columns.findIndex((c) => c.includes(each));
  const corner = (/** @type {Matchup} */ each) => [
    columnOf(each) * COLUMN,
    TOP + (rows.get(each) ?? 0) * ROW,
  ];
  const [width, height] = [
    (columns.length - 1) * COLUMN + BOX_WIDTH,
    TOP + Math.max(...rows.values()) * ROW + BOX_HEIGHT,
  ];
  const at = (/** @type {number[]} */ [x, y]) => styles({ left: `${x}em`, top: `${y}em` });
  const names = columns.map((round, column) => {
    const { round_name: name } = round.find((each) => each.part !== "third_place") ?? round[0];
    return html`<div class="round-name" ${at([column * COLUMN, 0])}><b>${name}</b></div>`;
  });
  const boxes = matchups.map(
    (each) => html`<div class="node" ${at(corner(each))}>
      ${each.part === "third_place" && html`<div class="round-name"><b>${each.round_name}</b></div>`}
      ${matchupBox(each, open)}
    </div>`,
  );
  const lines = matchups.flatMap((each) =>
    feeders(each, matchups).map((feeder) => {
      const [[fromX, fromY], [toX, toY]] = [corner(feeder), corner(each)];
      const [middle, bend] = [BOX_HEIGHT / 2, toX - (COLUMN - BOX_WIDTH) / 2];
      return svg`<path d="M${fromX + BOX_WIDTH} ${fromY + middle}H${bend}V${toY + middle}H${toX}"/>`;
    }),
  );
  return html`<div class="drawing" ${styles({ "--width": width, "--height": height })}>
    <svg viewBox="0 0 ${width} ${height}" aria-hidden="true">${lines}</svg>${names}${boxes}
  </div>`;
}

/** Those whose winners play in it, in the bracket's own order. @param {Matchup} matchup @param {Matchup[]} among */
function feeders({ slots }, among) {
  return among.filter((each) => [slots?.home.winner_of, slots?.away.winner_of].includes(each.id));
}

/** Each matchup stands midway between its feeders. @param {Matchup[][]} columns */
function rowsOf(columns) {
  const all = columns.flat();
  const third = all.find((each) => each.part === "third_place");
  const others = all.filter((each) => each !== third);
  /** @type {Map<Matchup, number>} */
  const rows = new Map();
  let nextRow = 0;
  const place = (/** @type {Matchup} */ matchup) => {
    /** @type {number[]} */
    const before = feeders(matchup, others).map(place);
    const row = before.length ? (Math.min(...before) + Math.max(...before)) / 2 : nextRow++;
    rows.set(matchup, row);
    return row;
  };
  const last = others[others.length - 1];
  place(last);
  // A bracket that is reseeded is no tree, so each of its rounds is spread evenly.
  if (rows.size < others.length) {
    const tallest = Math.max(...columns.map((round) => round.length));
    for (const round of columns.map((each) => each.filter((matchup) => matchup !== third))) {
      for (const [at, each] of round.entries())
        rows.set(each, ((at + 0.5) * tallest) / round.length - 0.5);
    }
  }
  if (third) rows.set(third, (rows.get(last) ?? 0) + 1.5);
  return rows;
}
