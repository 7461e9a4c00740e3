// The way to the other pages, from this device and from any other.

import { state } from "../common/live.js";
import { menuCards } from "../common/navigation.js";
import { html } from "../common/page.js";
import { phoneHelp } from "../common/phone-help.js";
import { isOnlyHere, ONLY_HERE } from "../common/situation.js";

const SCAN = html`Scan this on the same network to watch. To play from a phone, scan
  <a href="/settings#passcode">the code that signs it in</a>.`;

export function welcome() {
  const { address } = state;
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
    ${menuCards()}
  </div>`;
}
