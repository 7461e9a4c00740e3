// The pages, and which of them are whose. A few are always in view, and the rest are in the menu.

import { isSignedIn, linkTo, signIn, TABLE_PATH } from "./api.js";
import { button, openDialog } from "./forms.js";
import { state } from "./live.js";
import { html } from "./page.js";

/** @typedef {keyof typeof PAGES} Page */

/** The path and the name of each, and the purpose of any that may be in the menu. */
const PAGES = {
  table: ["/", "Table"],
  tables: ["/", "Tables"],
  referee: ["/referee", "Referee"],
  where: ["/where", "Where next", "The table at which a team plays next."],
  games: ["/games", "Games", "Box scores, posts and films."],
  competitions: ["/competitions", "Competitions", "Seasons, playoffs and tournaments."],
  teams: ["/teams", "Teams", "Rosters and careers."],
  records: ["/records", "Records", "The best games, seasons and careers."],
  weighIn: ["/weigh-in", "Weigh-in", "Check every figure against the limit."],
  camera: ["/camera", "Camera", "Replays, and a film of the game."],
  scoreboard: ["/scoreboard", "Scoreboard", "For a TV, with horns and spoken calls."],
  coaches: ["/coach", "Coaches' phones", "Each coach's own clock and calls."],
  overlay: ["/overlay", "Stream overlay", "A score bar for OBS, as a browser source."],
  tv: ["/tv", "TV", "The tables and the standings, for a big screen."],
  settings: ["/settings", "Settings", "Backups, the passcode and rule sets."],
};
/** A page that is opened from another is marked as that one. @type {Record<string, string>} */
const OPENED_FROM = { "/post": "/games", "/cards": "/", "/score-sheets": "/" };

/** @type {Page[]} */
const OF_ANY_TABLE = ["teams", "records", "coaches", "camera", "scoreboard", "overlay", "settings"];
/** A small phone's bar holds four, of which Sign in is one. @type {Record<string, { bar: Page[], menu: Page[] }>} */
const LAYOUTS = {
  box: { bar: ["table", "referee", "games", "weighIn"], menu: ["competitions", ...OF_ANY_TABLE] },
  laptop: {
    bar: ["table", "referee", "games", "competitions"],
    menu: ["weighIn", ...OF_ANY_TABLE],
  },
  spectator: {
    bar: ["table", "scoreboard", "games"],
    menu: ["competitions", "teams", "records", "weighIn", "overlay"],
  },
  organizer: {
    bar: ["tables", "competitions", "weighIn", "teams"],
    menu: ["games", "records", "where", "tv", "settings"],
  },
  hubSpectator: {
    bar: ["tables", "where", "competitions"],
    menu: ["games", "teams", "records", "weighIn", "tv"],
  },
  phoneTable: {
    bar: ["referee", "where", "games"],
    menu: ["coaches", "weighIn", "scoreboard", "records"],
  },
  phoneTableSpectator: { bar: ["scoreboard", "where", "games"], menu: ["weighIn", "records"] },
};

function layout() {
  if (TABLE_PATH) return isSignedIn ? LAYOUTS.phoneTable : LAYOUTS.phoneTableSpectator;
  if (state.is_hub) return isSignedIn ? LAYOUTS.organizer : LAYOUTS.hubSpectator;
  if (!isSignedIn) return LAYOUTS.spectator;
  return state.has_box ? LAYOUTS.box : LAYOUTS.laptop;
}

/** It is empty until the box has said whose it is, so that no link moves under a thumb. */
export function navigation() {
  return html`<nav aria-label="Pages">${state && isSignedIn !== null && bar()}</nav>`;
}

function bar() {
  const links = layout().bar.map((page, at) => {
    const [path, name] = PAGES[page];
    const tablesName = TABLE_PATH && at === 0 && state.hub?.name;
    return html`<a href=${linkTo(path)} aria-current=${isOpen(page) ? "page" : null}
      >${tablesName || name}</a>`;
  });
  // A phone table has a card in place of a passcode.
  const toSignIn = html`<a class="sign-in" href="/settings" @click=${signInHere}>Sign in</a>`;
  return html`${links}${!isSignedIn && !TABLE_PATH && toSignIn}
    <button aria-haspopup="dialog" aria-current=${layout().menu.some(isOpen) ? "true" : null}
      @click=${openMenu}>Menu</button>`;
}

/** @param {Page} page */
function isOpen(page) {
  const path = location.pathname.slice(TABLE_PATH.length);
  return PAGES[page][0] === (OPENED_FROM[path] ?? path);
}

/** @param {MouseEvent} event */
function signInHere(event) {
  event.preventDefault();
  signIn();
}

/** Any tap closes it, so that Back does not find it open. The second half of a double tap does nothing. */
function openMenu() {
  const view = () => html`<div class="stack">${menuCards()}${button("Close", () => {})}</div>`;
  const dialog = openDialog("Menu", view, "site-menu");
  dialog.addEventListener("click", (event) =>
    event.detail > 1 ? event.preventDefault() : dialog.close(),
  );
}

/** The front page shows them too, where a newcomer will come across them. */
export function menuCards() {
  const pages = layout().menu.filter((page) => !(page === "coaches" && state.solitaire));
  const links = pages.map((page) => {
    const [path, name, purpose] = PAGES[page];
    return html`<a class="card" href=${linkTo(path)} aria-current=${isOpen(page) ? "page" : null}
      ><b>${name}</b><span class="muted">${purpose}</span></a>`;
  });
  return html`<div class="screens">${links}</div>`;
}
