// A team's card on the weigh-in page: its sheet, a dialog to change each line, and its roster.

import { post, send } from "../common/api.js";
import { button, filePicker, numberIn } from "../common/forms.js";
import { state } from "../common/live.js";
import { find, html } from "../common/page.js";
import { Action } from "../common/requests.js";
import { gramsField, lineForm, openClosableDialog, wholeNumberField } from "./inputs.js";
import { sheetBody, sheetHead } from "./sheet.js";
import { figureName, readingWords, verdictTag, weighedName } from "./words.js";

/** @import { Line } from "./sheet.js" */

const MOST_WARNINGS_UNFOLDED = 8;

const rosterActions = { home: new Action(), away: new Action() };
/** The box names the rows that it left out only once. @type {{ [_ in Side]?: Api.RosterLoaded }} */
const uploads = {};

/** @param {Api.CurrentWeighIn} record @param {Side} side */
export function teamCard(record, side) {
  const next = state.weigh_in.side === side ? state.weigh_in.next : null;
  const body = sheetBody(record, side, next, (line) => {
    const name = figureName(line.figure, line.nameless);
    return html`<button class="more" aria-label="Change ${name}"
      @click=${() => openLineDialog(name, line, side)}>•••</button>`;
  });
  return html`<section class="sheet" data-side=${side} aria-label="The ${side} team">
    <div>
      ${sheetHead(record, side, html`<h2 class="team-fill">${weighedName(side)}</h2>`)}${body}
    </div>
    ${roster(record, side)}
  </section>`;
}

/** @param {Api.CurrentWeighIn} record @param {Side} side */
function roster(record, side) {
  const { roster: figures, roster_warnings: standing } = record.teams[side];
  const [action, upload] = [rosterActions[side], uploads[side]];
  const isUploaded = figures.length && upload?.state.game_id === record.game_id;
  const warnings = [...new Set([...(isUploaded ? upload.warnings : []), ...standing])];
  const load = (/** @type {File} */ file) =>
    action.run(async () => {
      uploads[side] = await post("/api/rosters/{side}", file, { side, name: file.name });
    });
  const remove = async () => {
    if (!(await action.run(() => send({ do: "clear_roster", side })))) return;
    find(`#${side}-roster button`)?.focus();
  };
  const choose = () => find(`#${side}-roster input`)?.click();
  const list = html`<details ?open=${warnings.length <= MOST_WARNINGS_UNFOLDED}>
    <summary>${warnings.length} roster warning${warnings.length !== 1 && "s"}</summary>
    <ul>${warnings.map((warning) => html`<li>${warning}</li>`)}</ul>
  </details>`;
  return html`<div class="roster no-print" id="${side}-roster">
    <div class="roster-warnings" role="status">${warnings.length > 0 && list}</div>
    ${action.errorLine()}
    <div class="row">
      <p class="muted">${figures.length ? `Roster of ${figures.length}` : "CSV or Excel"}</p>
      ${button(figures.length ? "Replace roster" : "Load a roster", choose, "quiet")}
      ${figures.length > 0 && button("Remove roster", remove, "quiet")}
      ${filePicker(load, ".csv,.tsv,.txt,.xlsx")}
    </div>
  </div>`;
}

/** @param {string} name @param {Line} line @param {Side} side */
function openLineDialog(name, line, side) {
  const action = new Action();
  const order = async (/** @type {Command} */ command) => {
    if (!(await action.run(() => send(command)))) return;
    dialog.close();
    if (command.do === "reweigh" || command.do === "call_figure") find(".station")?.focus();
  };
  const dialog = openClosableDialog(name, () => [
    lineChoices(line, side, order),
    action.errorLine(),
  ]);
}

/** @param {Line} line @param {Side} side @param {(command: Command) => unknown} order */
function lineChoices({ kind, figure }, side, order) {
  if (kind === "weighed") {
    const [entry, exempt] = [figure.id, figure.verdict !== "exempt"];
    return [
      html`<p class="figure-name">${readingWords(figure)} ${verdictTag(figure)}</p>`,
      button("Reweigh", () => order({ do: "reweigh", entry }), "primary"),
      lineForm(gramsField("Or type a new weight"), "Set weight", ({ grams }) =>
        order({ do: "type_weight", side, entry, grams }),
      ),
      lineForm(wholeNumberField("Number", "number", figure.number), "Set number", ({ number }) =>
        order({ do: "number_entry", entry, number: numberIn(number) }),
      ),
      button(exempt ? "Exempt as a stand-still quarterback" : "Take back the exemption", () =>
        order({ do: "exempt_entry", entry, exempt }),
      ),
      button("Remove", () => order({ do: "remove_entry", entry }), "quiet danger"),
    ];
  }
  if (kind === "removed") {
    const but = figure.withdrawn ? "the figure must be weighed anew" : "does not count";
    const restore = () => order({ do: "restore_entry", entry: figure.id });
    return html`<p class="muted">${readingWords(figure)}. It is on record, but ${but}.</p>
      ${!figure.withdrawn && button("Restore", restore, "primary")}`;
  }
  const called = { side, figure: Number(figure.figure) };
  return [
    button("Weigh now", () => order({ do: "call_figure", ...called }), "primary"),
    kind === "waiting" &&
      button("Skip: not playing", () => order({ do: "skip_figure", ...called })),
  ];
}
