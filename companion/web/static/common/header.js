// What every page has at its top: a banner when the box is lost or in trouble, and the navigation.

import { TABLE_PATH } from "./api.js";
import { usesEvents } from "./feed.js";
import { button } from "./forms.js";
import { connected, state } from "./live.js";
import { navigation } from "./navigation.js";
import { html, redraw } from "./page.js";

const STANDING_STILL = "This page is standing still, and will reconnect by itself.";
const NO_SOCKET = "This browser's WebSocket would not open, so the page keeps up another way.";

let hasReadOfNoSocket = false;

/** @param {View} [tools] */
export function header(tools) {
  const lost = `No connection to the ${TABLE_PATH || state?.is_hub ? "hub" : "box"}. ${STANDING_STILL}`;
  const troubles = connected === false ? [lost] : troublesOf(state);
  return html`
    <div class="banner" role="alert">${troubles.map((words) => html`<p>${words}</p>`)}</div>
    ${connected && usesEvents && !hasReadOfNoSocket ? noSocketNote() : ""}
    <header class="site-header">
      <span class="brand">
        <img src="/static/common/icon.svg" alt="" width="26" height="26">Electric Football Companion
      </span>
      ${navigation()}
      ${tools}
    </header>`;
}

function noSocketNote() {
  const putAway = () => {
    hasReadOfNoSocket = true;
    redraw();
  };
  return html`<aside class="feed-note no-print">${NO_SOCKET}${button("OK", putAway, "quiet")}</aside>`;
}

/** @param {State | undefined} shown */
function troublesOf(shown) {
  return [...(shown?.troubles ?? []), shown?.hub?.problem].filter(Boolean);
}
