// What a hall's pages for the printer share. With `?table=`, each is for that table alone.

import { button } from "../../common/forms.js";
import { header } from "../../common/header.js";
import { html } from "../../common/page.js";

const only = new URLSearchParams(location.search).get("table");

/** @param {{ id: string }} table */
export function isWanted({ id }) {
  return only === null || id === only;
}

/** @param {string} title @param {View} about @param {View[]} papers */
export function frame(title, about, papers) {
  return html`${header()}<main class="page stack">
    <div class="masthead no-print">
      <h1>${title}</h1>
      <div class="row">
        <a class="button quiet" href="/">All tables</a>
        ${papers.length > 0 && button("Print", () => print(), "primary")}
      </div>
    </div>
    <div class="stack no-print">${about}</div>
    <div class="papers">${papers}</div>
  </main>`;
}
