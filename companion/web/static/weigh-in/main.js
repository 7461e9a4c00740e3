// The weigh-in: the scale and its controls, beside each team's sheet.

import { get } from "../common/api.js";
import { button } from "../common/forms.js";
import { header } from "../common/header.js";
import { connect, onState, state } from "../common/live.js";
import { html, mount, redraw } from "../common/page.js";
import { Action, Loaded } from "../common/requests.js";
import { hornButton } from "../common/sound.js";
import { SIDES } from "../common/teams.js";
import { controls } from "./controls.js";
import { readout } from "./readout.js";
import { openScaleDialog } from "./scale-dialog.js";
import { simulatedScale } from "./simulated-scale.js";
import { teamCard } from "./team.js";
import { limitWords, weighedName } from "./words.js";

const weighIn = new Loaded(() => get("/api/weigh-in"));
const choosingScale = new Action();
const NO_WEIGH_IN = html`<p class="card">
  Table Top Football has no weigh-in. To weigh figures, start a game of electric football on the
  <a href="/referee">referee's page</a>.
</p>`;

function page() {
  const record = state?.game === "electric" && weighIn.value;
  const terms = record && `${SIDES.map(weighedName).join(" vs. ")} · ${limitWords(record.limit)}`;
  const now = new Date().toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" });
  return html`${header()}
    <main class="page stack">
      <div class="masthead">
        <div>
          <h1>Weigh-in</h1>
          <p class="muted">${terms}</p>
          <p class="print-only">Printed ${now}</p>
        </div>
        <div class="row no-print" ?hidden=${!record}>
          ${hornButton()}
          ${button("Scale", () => openScaleDialog(choosingScale), "quiet")}
          ${button("Print", () => print(), "quiet")}
          <a class="button quiet" href="/api/weigh-in.csv" download>CSV</a>
        </div>
      </div>
      ${weighIn.errorLine()}
      ${choosingScale.errorLine()}
      ${state && state.game !== "electric" && NO_WEIGH_IN}
      ${record && scaleAndTeams(record)}
      <div class="signatures print-only"><p>Referee</p><p>Home coach</p><p>Away coach</p></div>
    </main>`;
}

/** @param {Api.CurrentWeighIn} record */
function scaleAndTeams(record) {
  return html`<div class="scale-and-teams">
    <section class="station no-print" aria-label="The scale" tabindex="-1">
      ${readout()}
      <div class="stack">${controls()}${state.scale.simulated && simulatedScale(record.limit)}</div>
    </section>
    ${SIDES.map((side) => teamCard(record, side))}
  </div>`;
}

onState((_, previous) => previous && state.version !== previous.version && weighIn.refresh());
addEventListener("beforeprint", redraw);
mount(document.body, page);
connect(() => ({ watch: "scale" }));
