// A card for each phone table, with the QR code that opens it.

import { get } from "../../common/api.js";
import { connect, onState, state } from "../../common/live.js";
import { html, mount } from "../../common/page.js";
import { phoneHelp } from "../../common/phone-help.js";
import { Loaded } from "../../common/requests.js";
import { isOnlyHere, ONLY_HERE } from "../../common/situation.js";
import { frame, isWanted } from "./frame.js";

const DRAWING_MS = 30_000;
const ABOUT =
  "Put each on its table. Whoever scans it runs that table, and no other. A card holds this " +
  "computer's address, so print it on the hall's network. With no printer, scan it from here.";

const loaded = new Loaded(() => get("/api/hall/cards", {}, DRAWING_MS));
onState(({ address }, previous) => previous && address !== previous.address && loaded.refresh());

/** @param {Api.TableCard} card */
function tableCard({ name, link, qr_code: picture }) {
  return html`<section class="paper table-card" aria-label=${name}>
    <h2>${name}</h2>
    <a href=${link}><img src=${picture} alt="The QR code that opens ${name}"></a>
    <ol>
      <li>Join the hall's Wi-Fi, scan this, and press <b>Start</b>.</li>
      <li>For the other coach's link, tap <b>More</b> and <b>Coaches' phones</b>.</li>
      <li>If the phone dies, scan this with another. Nothing is lost.</li>
    </ol>
  </section>`;
}

function page() {
  const { value } = loaded;
  const cards = value?.cards.filter(isWanted) ?? [];
  const words = !cards.length ? "There is no phone table." : isOnlyHere() ? ONLY_HERE : ABOUT;
  const about = [loaded.errorLine(), value && html`<p class="muted">${words}</p>${phoneHelp()}`];
  return frame("Cards", about, cards.map(tableCard));
}

mount(document.body, () => state && page());
connect();
