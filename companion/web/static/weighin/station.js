// The weigh-in as it goes on: the scale and its controls, beside each team's sheet.

import { get, TABLE_PATH } from "../common/api.js";
import { button } from "../common/forms.js";
import { onState, state } from "../common/live.js";
import { html } from "../common/page.js";
import { Loaded } from "../common/requests.js";
import { hornButton } from "../common/sound.js";
import { PageAction } from "./actions.js";
import { controls } from "./controls.js";
import { deskTeams } from "./desk.js";
import { frame, SIGNERS } from "./frame.js";
import { latestGuest } from "./guests.js";
import { readout } from "./readout.js";
import { openScaleDialog } from "./scale-dialog.js";
import { simulatedScale } from "./simulated-scale.js";
import { teamCard } from "./team.js";
import { showsFinishedGame, teamsInView } from "./weighed.js";

const NO_WEIGH_IN = html`<p class="card">
  Table Top Football has no weigh-in. A saved team can still be weighed for its next game of electric
  football: press <b>Another team</b>.
</p>`;

const weighIn = new Loaded(() => get("/api/weigh-in"));
const choosingScale = new PageAction();

onState((_, previous) => previous && state.version !== previous.version && weighIn.refresh());

export function stationPage() {
  const record = state && weighIn.value;
  const scale = !TABLE_PATH && button("Scale", () => openScaleDialog(choosingScale), "quiet");
  const body = [weighIn.errorLine(), choosingScale.errorLine(), record && scaleAndTeams(record)];
  return frame(record ? paper(record) : null, record && [hornButton(), scale], body);
}

/** @param {Api.CurrentWeighIn} record */
function paper(record) {
  const [names, { limit }] = [teamsInView(record).map((team) => team.name), record];
  if (!names.length) return null;
  if (record.guest) {
    const guest = latestGuest();
    const csv = guest && `/api/teams/${guest.id}/weigh-in.csv`;
    return {
      about: [state.is_hub ? names[0] : `${names[0]}, for its next game`],
      limit,
      csv,
      signers: SIGNERS.team,
    };
  }
  const which = record.for_next_game
    ? "For their next games"
    : showsFinishedGame(record) && "Final";
  const about = [names.join(record.for_next_game ? " and " : " vs. "), which];
  return { about, limit, csv: "/api/weigh-in.csv", signers: SIGNERS.game };
}

/** @param {Api.CurrentWeighIn} record */
function scaleAndTeams(record) {
  const [teams, guest] = [teamsInView(record), !record.guest && latestGuest()];
  const isFinishedOutOfView =
    state.game === "electric" && state.phase === "final" && !showsFinishedGame(record);
  const links = [
    isFinishedOutOfView && html`<a href="?game=${record.game_id}">The finished game's sheet</a>`,
    guest && html`<a href="?team=${guest.id}">The sheet of ${guest.name}</a>`,
  ];
  return html`<div class="row other-sheets no-print" ?hidden=${!links.some(Boolean)}>${links}</div>
    ${!teams.length && !state.is_hub && NO_WEIGH_IN}
    <div class="scale-and-teams">
      <section class="station no-print" aria-label="The scale" tabindex="-1">
        ${readout()}
        <div class="stack">
          ${controls(record)}${state.scale.simulated && simulatedScale(record.limit)}
        </div>
      </section>
      ${teams.map((team) => teamCard(team, showsFinishedGame(record)))}
      ${state.is_hub && deskTeams()}
    </div>`;
}
