// Set up a box: prepares a Pi's card, and then finds the box and leads on to it.

import { BoxError, get, signIn } from "../common/api.js";
import { button } from "../common/forms.js";
import { header } from "../common/header.js";
import { connect } from "../common/live.js";
import { html, mount, repeat } from "../common/page.js";
import { Loaded } from "../common/requests.js";
import { boxSection } from "./box.js";
import { cardSection } from "./card.js";

const POLL_MS = 1500;

let needsPasscode = false;
const loaded = new Loaded(async () => {
  try {
    const state = await get("/api/new-box");
    needsPasscode = false;
    return state;
  } catch (error) {
    needsPasscode = error instanceof BoxError && error.status === 401;
    throw error;
  }
});
const refresh = () => loaded.refresh();

function page() {
  const { value } = loaded;
  const toSignIn = button("Sign in", signIn, "primary");
  return html`${header()}<main class="page stack new-box">
    <h1>Set up a box</h1>
    ${needsPasscode ? html`<p>This takes the laptop's passcode.</p><p>${toSignIn}</p>` : loaded.errorLine()}
    ${value && !needsPasscode && sections(value)}
  </main>`;
}

/** A box whose card is in the laptop is not looked for on the page. @param {Api.NewBoxState} state */
function sections({ cards, boxes }) {
  const elsewhere = boxes.filter(({ id }) => !cards.some((card) => card.box === id));
  const ofCard = (/** @type {Api.CardState} */ card) => boxes.find(({ id }) => id === card.box);
  return html`
    ${repeat(
      cards,
      (card) => card.folder,
      (card) => cardSection(card, ofCard(card), refresh),
    )}
    ${repeat(
      elsewhere,
      (box) => box.id,
      (box) => boxSection(box, refresh),
    )}
    ${!cards.length && beginning(boxes.length > 0)}`;
}

/** @param {boolean} hasBoxes */
function beginning(hasBoxes) {
  return html`<section class="card stack">
    <h2>${hasBoxes ? "Another box, or an upgrade" : "Start with the Pi's card"}</h2>
    <ol>
      <li>Write the card with <a href="https://www.raspberrypi.com/software/" target="_blank"
        rel="noreferrer">Raspberry Pi Imager</a>. Choose <b>Raspberry Pi OS Lite (64-bit)</b>, which is
        under "Raspberry Pi OS (other)", and give it a name, a user and your Wi-Fi.</li>
      <li>Take the card out of this laptop, and plug it in again. If Windows offers to format it,
        choose Cancel.</li>
    </ol>
    <p class="muted">To upgrade a box, shut it down and plug in its card just as it is. The Imager
      would erase its games.</p>
    <p class="waiting" role="status">Waiting for a card…</p>
  </section>`;
}

setInterval(() => loaded.value && !document.hidden && refresh(), POLL_MS);
mount(document.body, page);
connect();
