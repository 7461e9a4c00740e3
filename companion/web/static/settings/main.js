// Settings: all that would otherwise take a shell, for whoever has the passcode.

import { signIn } from "../common/api.js";
import { button } from "../common/forms.js";
import { header } from "../common/header.js";
import { connect, state } from "../common/live.js";
import { find, html, mount, onRedraw } from "../common/page.js";
import { backupsSection } from "./backups.js";
import { checkUp, checkUpSection } from "./check-up.js";
import { devicesSection, liveQuery } from "./devices.js";
import { passcodeSection } from "./passcode.js";
import { departure, powerSection, returnNotice } from "./power.js";
import { ruleSets, ruleSetsSection } from "./rule-sets.js";
import { section } from "./section.js";
import { selfTestSection } from "./self-test.js";
import { about, isSignedOut } from "./session.js";

const NEW_BOX = html`<p class="muted">Make a Raspberry Pi's card ready, or upgrade one.</p>
  <div class="row"><a class="button" href="/new-box">Set up a box</a></div>`;

let hasScrolled = false;

function page() {
  const away = departure();
  if (away) return html`<main class="page stack settings">${away}</main>`;
  return html`${header()}<main class="page stack settings">
    <h1>Settings</h1>
    ${returnNotice()}
    ${isSignedOut ? signInCard() : state && about.value && sections(about.value)}
  </main>`;
}

function signInCard() {
  return html`<section class="card stack">
    <p>Backups, the passcode and the rest of this page are for whoever has the passcode.</p>
    <div class="row">${button("Sign in", signIn, "primary")}</div>
  </section>`;
}

/** @param {Api.About} known */
function sections(known) {
  return [
    backupsSection(),
    passcodeSection(),
    ruleSetsSection(),
    devicesSection(),
    checkUpSection(),
    state.has_box && selfTestSection(),
    known.can_set_up_a_box && section("new-box", "A box for your table", NEW_BOX),
    powerSection(known),
  ];
}

/** A section is drawn too late for the browser to find it, and moves until those above have loaded. */
function scrollToAnchor() {
  if (hasScrolled || !(find("#backups") && checkUp.value && ruleSets.value)) return;
  hasScrolled = true;
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

mount(document.body, page);
onRedraw(scrollToAnchor);
connect(liveQuery);
