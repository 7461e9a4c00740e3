// The QR code that makes a phone the camera, and the warning that its browser will give.

import { post } from "../../common/api.js";
import { button } from "../../common/forms.js";
import { onState, state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { phoneHelp } from "../../common/phone-help.js";
import { Action } from "../../common/requests.js";
import { isOnlyHere, ONLY_HERE } from "../../common/situation.js";

const MAKING_MS = 30_000;

const asking = new Action();
/** @type {Api.CameraLink | undefined} */
let code;

onState((_, previous) => code && state.address !== previous?.address && ask());

export function phoneCode() {
  const label = isSecureContext ? "Use a phone as the camera" : "Use this device, or a phone";
  const offer = isOnlyHere()
    ? html`<p class="muted">${ONLY_HERE}</p>`
    : html`<div>${button(label, ask, isSecureContext ? "" : "primary")}</div>`;
  return html`<section class="card stack">
    <h2>A phone as the camera</h2>
    ${code ? steps(code) : offer}${asking.errorLine()}
  </section>`;
}

function ask() {
  return asking.run(async () => {
    code = await post("/api/camera-link", { unix_seconds: Date.now() / 1000 }, {}, MAKING_MS);
  });
}

/** @param {Api.CameraLink} code */
function steps({ link, qr_code: picture }) {
  const { hostname, port } = new URL(link);
  return html`<div class="phone-code">
      <img src=${picture} alt="The QR code for the camera">
      <ol>
        <li>Scan the code with the phone, on the same Wi-Fi as this table.</li>
        <li>Expect this warning, once:
          <blockquote><b>This Connection Is Not Private</b><br>
            This website may be impersonating “${hostname}”…</blockquote>
          The table has signed its own certificate, and the phone does not know it. On an iPhone,
          tap <b>Show Details</b>, then <b>visit this website</b>. On Android, tap <b>Advanced</b>,
          then <b>Proceed</b>.</li>
        <li>Tap <b>Start the camera</b>, and allow the camera and the microphone. Stand the phone
          on its side, off the table that shakes, and plug it in.</li>
      </ol>
    </div>
    <p>Or <a href=${link}>open it on this device</a>, with the same warning.</p>
    ${phoneHelp({ port })}`;
}
