// The code by which a box joins the hall.

import { getSignedIn, post } from "../../common/api.js";
import { button, openDialog } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";

export async function openJoinCode() {
  let { code, problem } = await getSignedIn("/api/hall/code");
  const action = new Action();
  const replace = async () => {
    ({ code, problem } = await post("/api/hall/code"));
  };
  openDialog(
    "Join a box",
    (dialog) => html`<div class="stack">
      <h2>Join a box</h2>
      ${problem && html`<p class="card notice">${problem}</p>`}
      <p>On its Referee page, choose More and then Tournament hub. Give it these:</p>
      <dl class="join-code">
        <dt class="eyebrow">The hub's address</dt><dd>${new URL(state.address).host}</dd>
        <dt class="eyebrow">The hall's code</dt><dd>${code}</dd>
      </dl>
      <p class="muted">The code opens nothing else. A new one leaves the boxes joined.</p>
      ${action.errorLine()}
      <div class="actions">
        ${button("New code", () => action.run(replace), "quiet")}
        ${button("Done", () => dialog.close(), "primary")}
      </div>
    </div>`,
  );
}
