// Each drive as an arrow on the field. As everywhere, home's end zone is on the left.

import { TEN_YARD_LINES } from "../../common/field.js";
import { counted } from "../../common/numerals.js";
import { html, styles } from "../../common/page.js";
import { minutesAndSeconds } from "../../common/situation.js";
import { spotWords, yardLine } from "../../common/spot-entry.js";
import { SIDES } from "../../common/teams.js";
import { runsOf, section, teamName } from "./parts.js";

/** @param {Api.GameDetail} game */
export function driveChart(game) {
  const hasField = game.drives.some(hasSpots);
  const periodNames = new Map(game.plays.map((play) => [play.period, play.period_name]));
  const numbers = TEN_YARD_LINES.map(
    (spot) => html`<span ${styles({ "--spot": spot })}>${yardLine(spot)}</span>`,
  );
  const line = (/** @type {Api.Drive} */ drive) => {
    const yards = hasSpots(drive) && `, ${counted(drive.yards, "yard")}`;
    const time = drive.seconds ? `, ${minutesAndSeconds(drive.seconds)}` : "";
    return html`<li data-side=${drive.side}>
      ${teamName(game, drive.side)}
      ${hasField && lane(game.teams, drive)}
      <p class="drive-result">
        <b>${drive.result ?? "Under way"}</b>
        <span class="muted">${counted(drive.plays, "play")}${yards}${time}</span>
      </p>
    </li>`;
  };
  const periods = runsOf(game.drives, (drive) => drive.period).map(
    ([period, drives]) => html`<div class="drive-period">
        <h3 class="eyebrow">${periodNames.get(period)}</h3>
        ${hasField && html`<div class="yard-numbers" aria-hidden="true">${numbers}</div>`}
      </div>
      <ol>${drives.map(line)}</ol>`,
  );
  return section("Drives", hasField ? "drives charted" : "drives", periods);
}

/** @param {Teams} teams @param {Api.Drive} drive */
function lane(teams, { start, end, side }) {
  const ends = SIDES.map((each) => html`<span class="lane-end" data-side=${each}></span>`);
  if (start === null || end === null) return html`<div class="lane">${ends}</div>`;
  const [from, to] = [start, end].map(
    (spot) => `${spot === 50 ? "" : "the "}${spotWords(spot, teams)}`,
  );
  const words = `From ${from} to ${to}`;
  return html`<div class="lane" role="img" aria-label=${words} title=${words}>
    ${ends}
    <span class="arrow" ?data-leftward=${end < start || (end === start && side === "away")}
      ${styles({ "--spot": Math.min(start, end), "--yards": Math.abs(end - start) })}></span>
  </div>`;
}

/** @param {Api.Drive} drive */
function hasSpots(drive) {
  return drive.start !== null && drive.end !== null;
}
