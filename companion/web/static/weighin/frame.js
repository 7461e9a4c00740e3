// What surrounds the sheets, on the screen and on paper.

import { linkTo } from "../common/api.js";
import { button } from "../common/forms.js";
import { header } from "../common/header.js";
import { html } from "../common/page.js";
import { limitWords } from "./words.js";

export const SIGNERS = {
  game: ["Referee", "Home coach", "Away coach"],
  team: ["Referee", "Coach"],
};

/**
 * @typedef {{ about: (string | null | false)[], limit: Api.WeightLimit, csv?: string,
 *   signers: string[] }} Paper
 */

/** `paper` is missing while there is no sheet. @param {Paper | null} paper @param {View} tools @param {View} body */
export function frame(paper, tools, body) {
  const terms = paper && [...paper.about, limitWords(paper.limit)].filter(Boolean).join(" · ");
  const now = new Date().toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" });
  return html`${header()}
    <main class="page stack">
      <div class="masthead">
        <div>
          <h1>Weigh-in</h1>
          <p class="muted">${terms}</p>
          <p class="print-only">Printed ${now}</p>
        </div>
        <div class="row no-print">
          ${tools}
          ${paper && button("Print", () => print(), "quiet")}
          ${paper?.csv && html`<a class="button quiet" href=${linkTo(paper.csv)} download>CSV</a>`}
        </div>
      </div>
      ${body}
      <div class="signatures print-only">${paper?.signers.map((who) => html`<p>${who}</p>`)}</div>
    </main>`;
}
