// Takes other boxes' logs, or a notebook's box scores, and says what came of each file.

import { BoxError, post } from "../../common/api.js";
import { button, openDialog } from "../../common/forms.js";
import { counted } from "../../common/numerals.js";
import { find, html, redraw } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { importSheet, sheetPicker } from "../../common/sheet-import.js";

/** @typedef {{ file: File, outcome: View }} Import */

/** @param {() => unknown} refresh */
export function openImport(refresh) {
  /** @type {Import[]} */
  const imports = [];
  const chosen = async (/** @type {On<HTMLInputElement>} */ { currentTarget: input }) => {
    const batch = Array.from(input.files ?? [], (file) => ({ file, outcome: "Waiting…" }));
    input.value = ""; // so that the same file can be chosen again
    imports.unshift(...batch);
    redraw();
    await importEach(batch);
    refresh();
  };
  const action = new Action();
  const loadNotebook = (/** @type {File} */ file) =>
    action.run(() =>
      importSheet(
        file,
        (content, query) => post("/api/games/box-scores", content, query),
        (/** @type {Api.BoxScoresImported} */ { games }) => {
          imports.unshift({ file, outcome: `Imported ${counted(games.length, "game")}.` });
          return refresh();
        },
      ),
    );
  const line = (/** @type {Import} */ { file, outcome }) =>
    html`<li><b>${file.name}</b><p>${outcome}</p></li>`;
  openDialog(
    "Import games",
    (dialog) => html`<div class="stack">
      <h2>Import games</h2>
      <p class="muted">On the other box, open each game and download its Log. A game that this box
        has already counts once.</p>
      <p class="muted">Or load the box scores of an old notebook, from a sheet with a row for each
        player in each game: Date, Team, Opponent, Score, Name, Rushing yards and so on.</p>
      <p class="muted">A season's results sheet is imported on
        <a href="/competitions">that season's own page</a>.</p>
      <div id="notebook">${sheetPicker(loadNotebook)}${action.errorLine()}</div>
      <input type="file" id="logs" multiple hidden @change=${chosen}>
      <div class="actions">
        ${button("Choose logs", () => find("#logs")?.click(), "primary")}
        ${button("Choose a sheet", () => find("#notebook input")?.click())}
        ${button("Close", () => dialog.close())}
      </div>
      <ul class="imports" aria-live="polite">${imports.map(line)}</ul>
    </div>`,
  );
}

/** @param {Import[]} batch */
async function importEach(batch) {
  /** @type {BoxError | undefined} */
  let failure;
  for (const each of batch) {
    const { file } = each;
    try {
      // Whoever has declined to give the passcode is not asked again for every file.
      if (failure?.code === "not_signed_in") throw failure;
      const { id, changed, dispute } = await post("/api/games/import", file, { name: file.name });
      each.outcome = html`${changed ? "Imported." : "The box had it already."}
        ${dispute && `${dispute} It is void unless you count it.`}
        <a href="/games?game=${id}">See the game</a>`;
    } catch (error) {
      if (!(error instanceof BoxError)) throw error;
      failure = error;
      each.outcome = html`<span class="error">${error.message.replace(`${file.name}: `, "")}</span>`;
    }
    redraw();
  }
}
