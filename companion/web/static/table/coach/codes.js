// The two QR codes of the game on the table. The box gives them only to a page that is signed in.

import { BoxError, linkTo, postWithoutSignIn, signIn, TABLE_PATH } from "../../common/api.js";
import { button } from "../../common/forms.js";
import { onState, state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { phoneHelp } from "../../common/phone-help.js";
import { Loaded } from "../../common/requests.js";
import { isOnlyHere, ONLY_HERE } from "../../common/situation.js";
import { SIDES } from "../../common/teams.js";

const ABOUT =
  "Each coach scans his own code, on the same Wi-Fi as this table. His phone then shows his " +
  "clock, and takes his calls for this game.";

/** @type {Loaded<Api.CoachLinks | "signed_out" | null>} */
const loaded = new Loaded(async () => {
  if (location.hash || !state || state.winner) return null;
  return postWithoutSignIn("/api/coach-links").catch((error) => {
    if (error instanceof BoxError && error.status === 401) return "signed_out";
    throw error;
  });
});

onState((state, previous) => {
  const key = (/** @type {State | undefined} */ of) => `${[of?.uid, of?.address, of?.winner]}`;
  if (key(state) !== key(previous)) loaded.refresh();
});
addEventListener("hashchange", () => loaded.refresh());

export function codes() {
  return html`<main class="page stack">
    <h1>The coaches' phones</h1>
    <p class="muted">${isOnlyHere() ? ONLY_HERE : ABOUT}</p>
    ${loaded.errorLine()}${offer()}
  </main>`;
}

function offer() {
  const { value } = loaded;
  if (state.winner)
    return html`<p>This game is over. <a href=${linkTo("/referee")}>Start a new one.</a></p>`;
  if (value === "signed_out") {
    if (TABLE_PATH)
      return html`<p>Scan this table's card first. The codes are then shown here.</p>`;
    return html`<div>${button("Sign in to show the codes", signIn, "primary")}</div>`;
  }
  if (value?.uid !== state.uid) return "";
  const cards = SIDES.map((side) => {
    const [{ name }, { link, qr_code: picture }] = [state.teams[side], value.links[side]];
    return html`<section class="card code" data-side=${side}>
      <h2 class="team-fill">${name}</h2>
      <img src=${picture} alt="The QR code for ${name}">
      <a href=${link} aria-label="Open it here, for ${name}">Open it here</a>
    </section>`;
  });
  return html`${phoneHelp({ expected: true })}<div class="codes">${cards}</div>
    <p class="muted">A change of teams or rules begins a new game, which has new codes.</p>`;
}
