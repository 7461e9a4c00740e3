// Imports a spreadsheet in two steps: what it was taken to mean and would change, and then that.

import { BoxError } from "./api.js";
import { button, filePicker, labeled, openDialog, submitButton, submitTo } from "./forms.js";
import { counted } from "./numerals.js";
import { find, html, redraw } from "./page.js";
import { Action } from "./requests.js";

/** @typedef {Record<string, string>} Query */

const PASSED_OVER = "none";
const MOST_COLUMNS_UNFOLDED = 8;
const MOST_LINES_UNFOLDED = 12;
const OVERTAKEN = "Something changed meanwhile, so nothing was imported. Look this over again.";
/** Those that need his eye come first. @type {Record<Api.ChangeKind, string>} */
const KINDS = {
  conflict: "In conflict, to be decided by you",
  removed: "Removed",
  moved: "Moved",
  result: "Results set",
  changed: "Changed",
  added: "Added",
};

/** @param {(file: File) => unknown} use */
export function sheetPicker(use) {
  return filePicker(use, ".csv,.tsv,.txt,.xlsx");
}

/**
 * Resolves once the preview is on show, or throws if the file is no sheet at all.
 * @template Reply
 * @param {File} file
 * @param {(content: Blob, query: Query) => Promise<Reply | Api.SheetPreview>} send posts to the route
 * @param {(reply: Reply) => unknown} imported
 * @param {(preview: any, lookAgain: () => unknown) => View} [cures] for a sheet that would be refused
 */
export async function importSheet(file, send, imported, cures) {
  // A copy, since a browser refuses to send a file again once it has been saved anew.
  const content = new Blob([await file.arrayBuffer().catch(() => unreadable(file))]);
  const action = new Action();
  /** @type {Record<string, string>} What he has said, by the column's letter. */
  let meanings = {};
  let header = "";
  const query = () => {
    const columns = Object.entries(meanings).map((each) => each.join(":"));
    return { name: file.name, columns: columns.join(), header };
  };
  const previewOf = async (/** @type {Query} */ asked) =>
    /** @type {Api.SheetPreview} */ (await send(content, { ...asked, preview: "yes" }));
  /** What is on show, and the query that gave it. Only that is ever accepted. */
  let shown = { asked: query(), preview: await previewOf(query()) };
  const isCurrent = () => JSON.stringify(shown.asked) === JSON.stringify(query());

  const lookAgain = async () => {
    do {
      const asked = query();
      shown = { asked, preview: await previewOf(asked) };
    } while (!isCurrent());
  };
  const say = (/** @type {string} */ letter, /** @type {string} */ meaning) => {
    for (const [other, said] of Object.entries(meanings)) {
      if (said === meaning) meanings[other] = PASSED_OVER;
    }
    meanings[letter] = meaning;
    action.run(lookAgain);
    redraw();
  };
  const sayHeader = (/** @type {On<HTMLInputElement>} */ event) => {
    [header, meanings] = [event.currentTarget.value, {}];
    action.run(lookAgain);
  };
  const accept = async () => {
    if (!isCurrent() || shown.preview.problem) return lookAgain();
    try {
      const reply = await send(content, { ...shown.asked, version: shown.preview.version });
      dialog.close();
      await imported(/** @type {Reply} */ (reply));
    } catch (error) {
      if (!(error instanceof BoxError && error.code === "stale")) throw error;
      await lookAgain();
      throw new BoxError(OVERTAKEN, error.code, error.status);
    }
  };

  const isWide = shown.preview.columns.length > MOST_COLUMNS_UNFOLDED;
  // They keep their places while he changes them.
  const unfolded = shown.preview.columns
    .filter((each) => !isWide || each.meaning || each.in_doubt)
    .map((each) => each.letter);
  const view = () => {
    const { preview } = shown;
    const fields = (/** @type {boolean} */ isUnfolded) =>
      preview.columns
        .filter((each) => unfolded.includes(each.letter) === isUnfolded)
        .map((each) => columnField(each, preview.meanings, meanings[each.letter], say));
    const others = fields(false);
    const headerField = html`<input type="number" min="0" max="9999" value=${preview.header}
      @change=${sayHeader} @keydown=${changeOnEnter}>`;
    return html`<form class="stack" @submit=${submitTo(() => action.run(accept))}>
      <h2 tabindex="-1" autofocus>Import ${file.name}</h2>
      <h3>What its columns mean</h3>
      <div class="sheet-columns">${fields(true)}</div>
      <details ?open=${unfolded.length === 0}>
        <summary>${others.length ? `${counted(others.length, "more column")}, and the` : "The"} row of titles</summary>
        <div class="sheet-columns">${others}${labeled("Row of titles (0 for none)", headerField)}</div>
      </details>
      <div class="stack" aria-live="polite" aria-busy=${String(!isCurrent())}>
        ${preview.problem ? cures?.(preview, () => action.run(lookAgain)) : changeList(preview)}
      </div>
      <div class="stack sheet-foot">
        ${preview.problem ? html`<p class="error" role="alert">${preview.problem}</p>` : tally(preview)}
        ${action.errorLine()}
        <div class="actions">
          ${button("Cancel", () => dialog.close())}
          ${submitButton("Accept", isCurrent() && preview.problem !== null)}
        </div>
      </div>
    </form>`;
  };
  const dialog = openDialog(`Import ${file.name}`, view, "sheet-import");
}

/** @param {File} file @returns {never} */
function unreadable({ name }) {
  throw new BoxError(`${name} cannot be read. Choose it again.`, "unreadable");
}

/** Enter in that field must not accept a preview that he has yet to see. @param {KeyboardEvent} event */
function changeOnEnter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.currentTarget?.dispatchEvent(new Event("change"));
}

/**
 * @param {Api.SheetColumn} column @param {Record<string, string>} meanings
 * @param {string | undefined} said @param {(letter: string, meaning: string) => void} say
 */
function columnField({ letter, title, examples, meaning, in_doubt: inDoubt }, meanings, said, say) {
  const chosen = said ?? (inDoubt ? "" : (meaning ?? PASSED_OVER));
  const choices = { "": "Choose…", [PASSED_OVER]: "Passed over", ...meanings };
  const options = Object.entries(choices).map(
    ([value, words]) =>
      html`<option value=${value} ?disabled=${!value} .selected=${value === chosen}>${words}</option>`,
  );
  const name = title || `Column ${letter}`;
  const changed = (/** @type {On<HTMLSelectElement>} */ event) =>
    say(letter, event.currentTarget.value);
  return html`<label class="labeled">
    <span><b>${name}</b> ${examples.join(", ")}</span>
    <select aria-label=${name} aria-invalid=${String(inDoubt)} @change=${changed}>${options}</select>
  </label>`;
}

/** @param {Pick<Api.SheetPreview, "changes" | "warnings">} preview */
export function changeList({ changes, warnings }) {
  const groups = Object.entries(KINDS).map(([kind, title]) =>
    lines(
      title,
      changes.filter((each) => each.kind === kind).map((each) => each.words),
      kind,
    ),
  );
  return html`<h3>${changes.length ? "What would change" : "Nothing would change"}</h3>
    ${lines("Warnings", warnings, "warning")}${groups}`;
}

/** It stays in sight, while on a phone the list is far below. @param {Api.SheetPreview} preview */
function tally({ changes, warnings }) {
  const conflicts = changes.filter((each) => each.kind === "conflict").length;
  const counts = [
    counted(changes.length - conflicts, "change"),
    conflicts && counted(conflicts, "conflict"),
    warnings.length && counted(warnings.length, "warning"),
  ];
  const show = () => find(".sheet-import [aria-live]")?.scrollIntoView();
  return button(`Show ${counts.filter(Boolean).join(", ")}`, show, "quiet");
}

/** @param {string} title @param {readonly string[]} texts @param {string} kind */
function lines(title, texts, kind) {
  if (!texts.length) return null;
  return html`<details data-kind=${kind} ?open=${texts.length <= MOST_LINES_UNFOLDED}>
    <summary>${title}: ${texts.length}</summary>
    <ul>${texts.map((text) => html`<li>${text}</li>`)}</ul>
  </details>`;
}
