// Matchups are added, moved, dated, swapped and removed; and their dates go to a calendar.

import { linkTo } from "../../common/api.js";
import { button, labeled, numberIn, openDialog } from "../../common/forms.js";
import { html, redraw } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { openChange } from "./change-form.js";
import { check, number, select } from "./fields.js";

/** @import { Matchup, Round } from "./rounds.js" */
/** @typedef {Api.CompetitionDetail} Detail */

const ROUTE = "/api/competitions/{id}/matchups";
const ROUNDS = { least: 0, most: 9999 };

/** @param {Detail} detail @param {Matchup} matchup @param {() => unknown} refresh */
export function openRescheduling({ id, stages }, matchup, refresh) {
  const { home, away, part, round, status, slots, when } = matchup;
  const mayRemove = !part && status === "ready" && !stages[matchup.stage].closed;
  openChange({
    id,
    title: SIDES.map((side) => matchup[side] ?? slots?.[side].words).join(" v "),
    verb: "Change it",
    route: ROUTE,
    fields: () => [
      whenFields(when),
      !part && number("Round", "round", round, ROUNDS),
      status === "ready" && check(`Swap, so that ${away} is at home, not ${home}`, "swap"),
      mayRemove && check("Take it off the schedule", "remove"),
    ],
    body: (fields) => {
      if (fields.remove) return { remove: [matchup.id] };
      // Only what he has changed, so that a form left open undoes nobody else's change.
      const change = {
        ...(whenIn(fields) !== when && { when: whenIn(fields) }),
        ...(fields.round && Number(fields.round) !== round && { round: Number(fields.round) }),
        ...(fields.swap && { home: away }),
      };
      return { change: [{ matchup: matchup.id, ...change }] };
    },
    done: refresh,
  });
}

/** @param {Detail} detail @param {Round} round @param {() => unknown} refresh */
export function openRoundDate({ id, matchups: all }, { name, matchups: [first] }, refresh) {
  const own = all.filter((each) => each.stage === first.stage && each.round === first.round);
  const unplayed = own.filter((each) => ["waiting", "ready"].includes(each.status));
  const matchups = unplayed.length ? unplayed : own;
  openChange({
    id,
    title: `The date of ${name}`,
    verb: "Change it",
    route: ROUTE,
    fields: () => whenFields(matchups[0].when),
    body: (fields) => ({
      change: matchups.map((each) => ({ matchup: each.id, when: whenIn(fields) })),
    }),
    done: refresh,
  });
}

/** @param {Detail} detail @param {(detail: Detail) => unknown} done */
export function openAdding({ id, teams }, done) {
  const names = teams.filter((team) => !team.replaced_by).map((team) => [team.name]);
  openChange({
    id,
    title: "Add a matchup",
    verb: "Add it",
    route: ROUTE,
    fields: () => [
      select("Home", "home", names),
      select("Away", "away", names, names[1][0]),
      number("Round, if not their next", "round", null, { ...ROUNDS, isOptional: true }),
      whenFields(null),
    ],
    body: ({ home, away, round, ...fields }) => ({
      add: [{ home, away, round: numberIn(round), when: whenIn(fields) }],
    }),
    done,
  });
}

/** @param {Detail} detail @param {string} chosen a team's name, or "" for all */
export function openCalendar({ id, teams }, chosen) {
  let team = teams.find((each) => each.name === chosen)?.id ?? "";
  const choose = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLSelectElement) team = target.value;
    redraw();
  };
  const choices = [["", "Every team"], ...teams.map((each) => [each.id, each.name])];
  const view = (/** @type {HTMLDialogElement} */ dialog) => {
    const path = linkTo("/api/competitions/{id}/calendar.ics", team ? { id, team } : { id });
    return html`<div class="stack" @change=${choose}>
      <h2>Calendar</h2>
      ${select("The games of", "team", choices, team)}
      <p class="muted">A calendar that subscribes follows every change, whenever it can reach this
        machine. One that cannot, such as Google's, can import the file.</p>
      ${labeled("Its address", html`<input readonly .value=${location.origin + path}>`)}
      <div class="actions">
        ${button("Close", () => dialog.close())}
        <a class="button" href=${path} download>Download</a>
        <a class="button primary" href="webcal://${location.host}${path}">Subscribe</a>
      </div>
    </div>`;
  };
  openDialog("Calendar", view);
}

/** @param {string | null} when */
function whenFields(when) {
  const [day, time] = (when ?? "").split("T");
  const dayInput = html`<input type="date" name="day" value=${day} min="2000-01-01" max="2999-12-31">`;
  return html`<div class="when-fields">
    ${labeled("Date", dayInput)}
    ${labeled("Time, with a date", html`<input type="time" name="time" value=${time}>`)}
  </div>`;
}

/** @param {Record<string, string>} fields */
function whenIn({ day, time }) {
  return day ? [day, time].filter(Boolean).join("T") : null;
}
