// The way to the other pages, from this device and from any other.

import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { phoneHelp } from "../common/phone-help.js";
import { isOnlyHere, ONLY_HERE } from "../common/situation.js";

const PAGES = [
  ["/scoreboard", "Scoreboard", "For a TV beside the table, with horns and spoken calls."],
  ["/referee", "Referee", "Name the teams and call the game from a phone."],
  ["/coach", "Coaches' phones", "A code for each coach, with his clock and his calls."],
  ["/camera", "Camera", "Stand a phone by the board, for replays and a film of the game."],
  ["/games", "Games", "Box scores, drive charts and the standings."],
  ["/competitions", "Seasons", "Schedules, playoffs and brackets, with a page for a TV."],
  ["/teams", "Teams", "Rosters, records and career statistics."],
  ["/weigh-in", "Weigh-in", "Check every figure against the limit."],
  ["/settings", "Settings", "Backups, the passcode, the scale and rule sets."],
  ["/overlay", "Stream overlay", "A see-through score bar: add it to OBS as a browser source."],
];
const SCAN = "Scan this on the same network. Anyone may watch; a change takes the passcode.";

export function welcome() {
  const { address } = state;
  const leftOut = state.has_box ? [] : ["/referee"];
  const links = PAGES.filter(([href]) => !leftOut.includes(href)).map(
    ([href, name, purpose]) =>
      html`<a class="card" href=${href}><b>${name}</b><span class="muted">${purpose}</span></a>`,
  );
  // The box ignores the image's query. It makes the browser fetch the image for a new address.
  return html`<div class="welcome">
    <section class="card connect">
      <img src="/api/address.svg?of=${encodeURIComponent(address)}"
        alt="This table's address as a QR code">
      <div>
        <h2>Join from a phone or TV</h2>
        <p class="address">${address}</p>
        <p class="muted">${isOnlyHere() ? ONLY_HERE : SCAN}</p>
        ${phoneHelp()}
      </div>
    </section>
    <nav class="screens" aria-label="Screens">${links}</nav>
  </div>`;
}
