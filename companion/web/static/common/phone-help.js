// Beside a laptop's QR code: what to do if a phone cannot open it.

import { BoxError, get } from "./api.js";
import { state } from "./live.js";
import { html, redraw } from "./page.js";
import { isOnlyHere } from "./situation.js";

const PATIENCE_MS = 40_000;
const NO_NETWORK = /\.local:\d+\/$/; // the laptop gives its name when it has no address

/** @type {Api.Reach | undefined} */
let reach;
let [isAsked, isOverdue] = [false, false];

/** Where phones are `expected`, it unfolds by itself if none has come after a while. */
export function phoneHelp({ expected = false, port = new URL(state.address).port } = {}) {
  if (state.has_box || isOnlyHere()) return "";
  if (!isAsked) watch();
  if (!reach) return "";
  const first = NO_NETWORK.test(state.address)
    ? "This computer seems to be on no network. Join it and the phone to the same Wi-Fi."
    : "Put the phone on the same Wi-Fi as this computer, and turn off any VPN on either.";
  return html`<details class="phone-help no-print" ?open=${expected && isOverdue}>
    <summary>If a phone cannot open it</summary>
    <ol>
      <li>${first}</li>
      <li>${firewallCure(reach.system, port)}</li>
      <li>The guest Wi-Fi of a hall or a hotel often keeps its devices apart. Turn on one phone's
        hotspot, join the others and this computer to it, and scan the new code.</li>
    </ol>
  </details>`;
}

async function watch() {
  isAsked = true;
  await look();
  await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  await look();
  isOverdue = reach?.other_devices === 0;
  redraw();
}

async function look() {
  try {
    reach = await get("/api/reach");
    redraw();
  } catch (error) {
    if (!(error instanceof BoxError)) throw error;
  }
}

/** @param {string} system @param {string} port */
function firewallCure(system, port) {
  const programs = html`<b>Python</b>${state.is_hub && html` (and <b>Mosquitto</b>, for boxes)`}`;
  if (system === "win32") {
    return html`Let it through the firewall. In the Start menu, search for <b>Allow an app through
      Windows Firewall</b>. Choose <b>Change settings</b>, and on each line called ${programs}
      tick all three boxes, with <b>Private</b> and <b>Public</b>.`;
  }
  if (system === "darwin") {
    return html`Let it through the firewall. In System Settings, open <b>Network</b>,
      <b>Firewall</b> and <b>Options</b>, and allow incoming connections for each line called ${programs}.`;
  }
  return html`If this computer has a firewall, open TCP port <b>${port}</b> in it. On Ubuntu, that is
    <code>sudo ufw allow ${port}/tcp</code>.`;
}
