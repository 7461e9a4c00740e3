// The box score of a game that was entered as a result: typed in a table, or loaded from a file.

import { BoxError, get, post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, submitButton, submitTo } from "../../common/forms.js";
import { glossary } from "../../common/glossary.js";
import { find, html, redraw } from "../../common/page.js";
import { playerLabel } from "../../common/players.js";
import { Action } from "../../common/requests.js";
import { importSheet, sheetPicker } from "../../common/sheet-import.js";
import { SIDES } from "../../common/teams.js";
import { section, teamName } from "./parts.js";

/** @typedef {{ player: string, counts: Record<string, string> }} Row as it is typed */
/** @typedef {Record<string, Row[]>} Rows one side's, by their groups' names */

const GROUPS_UNFOLDED = 3;
const action = new Action();
/** @type {{ rows: Record<Side, Rows>, stored: Record<Side, string> } | null} */
let draft = null;
/** @type {Record<Side, string[]>} */
const rosters = { home: [], away: [] };

addEventListener("beforeunload", (event) => changedSides().length && event.preventDefault());

/** @param {Api.GameDetail} game @param {() => Promise<void>} refresh */
export function boxScoreSection(game, refresh) {
  if (draft) return section("Box score", "typed-box no-print", form(game, draft.rows, refresh));
  const load = (/** @type {File} */ file) =>
    action.run(() =>
      importSheet(
        file,
        (content, query) =>
          post("/api/games/{id}/box-score/import", content, { id: game.id, ...query }),
        refresh,
      ),
    );
  const hasLines = SIDES.some((side) => game.players?.[side].length);
  const tools = [
    button(hasLines ? "Edit box score" : "Type a box score", () => begin(game), "quiet"),
    button("Load a file", () => find(".typed-box [type=file]")?.click(), "quiet"),
    sheetPicker(load),
  ];
  const words = html`<p class="muted">Its lines count in careers, leaders and records. A file has a
    row for each player, under titles such as Team, Name, Runs and Rushing yards.</p>`;
  return section("Box score", "typed-box no-print", [words, action.errorLine()], tools);
}

/** @param {Api.GameDetail} game */
function begin(game) {
  if (!glossary().groups.length) return;
  const [home, away] = SIDES.map((side) => rowsOf(game.players?.[side] ?? []));
  draft = { rows: { home, away }, stored: { home: textOf(home), away: textOf(away) } };
  action.run(() => {}); // clears its last error
  find(".typed-box input")?.focus();
  for (const side of SIDES) offerRoster(side, game.team_ids[side]).catch(() => {}); // he can type
}

/** @param {Side} side @param {string | null} id */
async function offerRoster(side, id) {
  const { roster } = id ? await get("/api/teams/{id}", { id }) : { roster: [] };
  rosters[side] = roster.map(({ number, name }) => playerLabel({ number: number ?? "", name }));
  redraw();
}

/** @param {Api.GameDetail} game @param {Record<Side, Rows>} rows @param {() => Promise<void>} refresh */
function form(game, rows, refresh) {
  const save = async () => {
    const sides = changedSides();
    const sent = sides.map((side) => textOf(rows[side]));
    const lines = Object.fromEntries(sides.map((side) => [side, linesOf(rows[side])]));
    // Until it is answered, nobody knows what the box has, so these sides count as changed.
    for (const side of sides) if (draft) draft.stored[side] = "";
    if (sides.length) await post("/api/games/{id}/box-score", lines, { id: game.id });
    await refresh();
    for (const [place, side] of sides.entries()) if (draft) draft.stored[side] = sent[place];
    if (!changedSides().length) close();
  };
  const cancel = () => {
    const words = () => html`<p>What you have typed has not been saved.</p>`;
    if (changedSides().length) openForm("Discard your changes", words, "Discard them", close);
    else close();
  };
  const sides = SIDES.map(
    (side) => html`<div role="group" aria-label=${game.teams[side].name}>
      <h3>${teamName(game, side)}</h3>
      <datalist id="roster-${side}">${rosters[side].map((label) => html`<option value=${label}></option>`)}</datalist>
      ${glossary().groups.map((group, place) => groupRows(group, rows[side][group.name], side, place))}
    </div>`,
  );
  return html`<form class="stack" @submit=${submitTo(() => action.run(save))} @keydown=${nextOnEnter}>
    <p class="muted">Give a player’s number, his name, or both, as in 22 Reed. Leave out what your
      notebook lacks. Enter moves to the next field.</p>
    <div class="pair">${sides}</div>
    ${action.errorLine()}
    <div class="actions">${button("Cancel", cancel)}${submitButton("Save box score")}</div>
  </form>`;
}

/** There is always an empty row at the end. @param {Api.Group} group @param {Row[]} rows @param {Side} side @param {number} place */
function groupRows(group, rows, side, place) {
  const lines = rows.map((row, number) => {
    const typed =
      (/** @type {(text: string) => void} */ keep) =>
      (/** @type {On<HTMLInputElement>} */ event) => {
        keep(event.currentTarget.value);
        if (row === rows.at(-1)) rows.push({ player: "", counts: {} });
        redraw();
      };
    const counts = typable(group).map(
      ({
        name,
        title,
        short,
        needs_spots: isYards,
      }) => html`<label><span>${short || "Att"}</span><input
        value=${row.counts[name]} aria-label="${title}, row ${number + 1}" autocomplete="off"
        inputmode=${isYards ? null : "numeric"} pattern=" *${isYards ? "-?" : ""}[0-9]{0,4} *"
        title="${title}: a whole number" @input=${typed((text) => {
          row.counts[name] = text;
        })}></label>`,
    );
    return html`<div class="typed-row">
      <input class="typed-player" value=${row.player} placeholder="Player" list="roster-${side}"
        aria-label="${group.title} player, row ${number + 1}" autocomplete="off" maxlength="84"
        ?required=${hasCounts(row)} @input=${typed((text) => {
          row.player = text;
        })}>${counts}
    </div>`;
  });
  return html`<details ?open=${place < GROUPS_UNFOLDED || rows.length > 1}>
    <summary>${group.title}</summary>${lines}
  </details>`;
}

/** Those made come before those tried, as in "6 of 8". @param {Api.Group} group */
function typable({ statistics }) {
  const shown = statistics.filter((each) => each.short && each.combines !== "derived");
  return shown.flatMap((each) => {
    const tried = statistics.find((other) => other.name === each.out_of);
    return tried ? [{ ...each, short: each.short?.replace("C/A", "Cmp") }, tried] : each;
  });
}

/** @param {Api.PlayerLine[]} players @returns {Rows} */
function rowsOf(players) {
  const entries = glossary().groups.map((group) => {
    const rows = players.flatMap((player) => {
      const part = /** @type {Record<string, Record<string, number> | null>} */ (
        /** @type {unknown} */ (player)
      )[group.name];
      const isWorkedOut = group.name === "returns" && (player.kick_returns || player.punt_returns);
      if (!part || isWorkedOut) return [];
      const counts = typable(group).map(({ name }) => [name, `${part[name] || ""}`]);
      return { player: playerLabel(player), counts: Object.fromEntries(counts) };
    });
    return [group.name, [...rows, { player: "", counts: {} }]];
  });
  return Object.fromEntries(entries);
}

/** One line for each player, however many groups he has a row in. @param {Rows} rows */
function linesOf(rows) {
  /** @type {Map<string, Api.TypedLine>} */
  const lines = new Map();
  for (const group of glossary().groups) {
    const seen = new Set();
    for (const row of rows[group.name].filter(hasCounts)) {
      const [, number = null, name] = row.player.trim().match(/^(?:#?(\d{1,3})\b[ .]*)?(.*)/) ?? [];
      const key = `${number} ${name.toLowerCase()}`;
      if (seen.has(key)) {
        throw new BoxError(`${row.player} has two rows under ${group.title}.`, "malformed");
      }
      seen.add(key);
      const line = lines.get(key) ?? { number, name, counts: {} };
      for (const [statistic, text] of Object.entries(row.counts)) {
        if (Number(text)) line.counts[`${group.name}_${statistic}`] = Number(text);
      }
      lines.set(key, line);
    }
  }
  return [...lines.values()];
}

/** @param {Row} row */
function hasCounts({ counts }) {
  return Object.values(counts).some((text) => text.trim());
}

/** @param {Rows} rows */
function textOf(rows) {
  return JSON.stringify(Object.values(rows).map((own) => own.filter(hasCounts)));
}

function changedSides() {
  return SIDES.filter((side) => draft && textOf(draft.rows[side]) !== draft.stored[side]);
}

function close() {
  draft = null;
  redraw();
  find(".typed-box button")?.focus();
}

/** @param {KeyboardEvent} event */
function nextOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement))
    return;
  event.preventDefault();
  const fields = [...document.querySelectorAll(".typed-box details[open] input")];
  /** @type {HTMLElement | undefined} */ (fields[fields.indexOf(event.target) + 1])?.focus();
}
