// Joining a tournament's hub, and leaving it.

import { post } from "../../common/api.js";
import { labeled } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { openBottomSheet } from "./bottom-sheet.js";
import { button } from "./buttons.js";

export function openHubSheet() {
  if (!state.hub) return openJoinForm();
  return openBottomSheet("Tournament hub", ({ finish, close }) => {
    const { hub } = state;
    if (!hub) return html`<p>This table has left its hub.</p>`;
    const joinAgain = () => {
      close();
      openJoinForm();
    };
    const leave = () => finish(() => post("/api/hub", { address: null }));
    return html`<p>This is <b>${hub.name}</b> of the hub at <a href=${hub.address}>${hub.address}</a></p>
      <p class="muted">${hubWords(hub) || "It is in touch, and has every result."}</p>
      <div class="choices">
        ${button("Join again", joinAgain)}
        ${button(hub.unsent ? "Leave, with results unsent" : "Leave the hub", leave)}
      </div>`;
  });
}

/** Nothing, if all is well. @param {Api.HubState} hub */
export function hubWords({ connected, unsent }) {
  if (connected) return "";
  const waiting = unsent === 1 ? "One result waits" : `${unsent} results wait`;
  return `The hub is out of reach. Play on.${unsent ? ` ${waiting} to be sent.` : ""}`;
}

function openJoinForm() {
  const { address = "", name = "" } = state.hub ?? {};
  const body = () => [
    html`<p class="muted">The organizer has these. The hub then gives this table its games.</p>`,
    labeled(
      "The hub's address",
      html`<input name="address" value=${address} inputmode="url" autocapitalize="off"
        autocomplete="off" placeholder="192.168.1.20:8630" required>`,
    ),
    labeled(
      "The hall's code",
      html`<input name="code" autocapitalize="characters" autocomplete="off" spellcheck="false"
        required>`,
    ),
    labeled(
      "This table's name",
      html`<input name="name" value=${name} maxlength="40" autocomplete="off"
        placeholder="The next free number">`,
    ),
  ];
  return openBottomSheet("Join a tournament's hub", body, {
    label: "Join",
    send: (typed) =>
      post("/api/hub", { address: typed.address, code: typed.code, name: typed.name }),
  });
}
