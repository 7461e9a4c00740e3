// A game's or a team's weigh-in as a sheet to read, print and sign.

import { get, linkTo, send } from "../common/api.js";
import { button } from "../common/forms.js";
import { onState } from "../common/live.js";
import { html, withElement } from "../common/page.js";
import { Loaded } from "../common/requests.js";
import { paintTeams, SIDES } from "../common/teams.js";
import { PageAction } from "./actions.js";
import { frame, SIGNERS } from "./frame.js";
import { asHomeSide, sheetBody, sheetHead } from "./sheet.js";

/** @param {string} id */
export function gamePage(id) {
  const loaded = following(new Loaded(() => get("/api/games/{id}", { id })));
  return () => {
    const game = loaded.value;
    if (!game?.weigh_in) {
      const why = game && (game.damage ?? "No figure was weighed for this game.");
      return frame(null, null, [loaded.errorLine(), why && html`<p class="card">${why}</p>`]);
    }
    const { weigh_in: record, teams, played_on: playedOn } = game;
    const day = playedOn && new Date(playedOn).toLocaleDateString(undefined, { dateStyle: "long" });
    const about = [SIDES.map((side) => teams[side].name).join(" vs. "), `Game ${game.id}`, day];
    const csv = `/api/games/${game.id}/weigh-in.csv`;
    const sheets = html`<div class="sheets" ${withElement((element) => paintTeams(teams, element))}>
      ${SIDES.map((side) => sheet(record, side, side))}
    </div>`;
    const paper = { about, limit: record.limit, csv, signers: SIGNERS.game };
    return frame(paper, null, [loaded.errorLine(), sheets]);
  };
}

/** @param {string} id */
export function teamPage(id) {
  const loaded = following(new Loaded(() => get("/api/teams/{id}", { id })));
  const action = new PageAction();
  const weigh = (/** @type {string} */ team) =>
    action.run(async () => {
      await send({ do: "weigh_in", team }).catch((error) => {
        if (error.code !== "already_so") throw error;
      });
      location.assign(linkTo("/weigh-in"));
    });
  return () => {
    const team = loaded.value;
    if (!team) return frame(null, null, loaded.errorLine());
    const record = asHomeSide(team.weigh_in);
    const csv = `/api/teams/${team.id}/weigh-in.csv`;
    return frame(
      { about: [team.name], limit: record.limit, csv, signers: SIGNERS.team },
      button("Weigh this team", () => weigh(team.name), "primary"),
      [
        loaded.errorLine(),
        action.errorLine(),
        html`<div class="sheets">${sheet(record, "home")}</div>`,
      ],
    );
  };
}

/** Reads it again when a weight may have changed, and not at each play. @template Reply @param {Loaded<Reply>} loaded */
function following(loaded) {
  onState((state, previous) => {
    const isAtRest = state.is_hub || state.paused || ["toss", "final"].includes(state.phase);
    if (previous && state.version !== previous.version && isAtRest) loaded.refresh();
  });
  return loaded;
}

/** @param {Api.WeighInSheet} record @param {Side} side @param {Side} [colors] */
function sheet(record, side, colors) {
  const { name } = record.teams[side];
  return html`<section class="sheet" data-side=${colors}>
    ${sheetHead(record, side, html`<h2 class="team-fill">${name}</h2>`)}${sheetBody(record, side)}
  </section>`;
}
