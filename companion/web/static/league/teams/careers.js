// A team's players: their careers, their lines in one season, or one player's seasons.

import { linkTo, post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, labeled } from "../../common/forms.js";
import { counted } from "../../common/numerals.js";
import { html, redraw } from "../../common/page.js";
import { playerLabel, playerTables } from "../../common/players.js";
import { csvLink, section } from "../games/parts.js";

/** A season's id, or a player's label. Anything else stands for the careers. */
let chosen = "";

/** @param {Api.TeamDetail} team @param {() => unknown} refresh */
export function careersSection(team, refresh) {
  const { id, career, seasons, players } = team;
  if (!players.length) {
    const none = html`<p class="muted">Players who are named in a finished game are listed here.</p>`;
    return section("Players", "no-print", none);
  }
  const season = seasons.find((each) => each.id === chosen);
  const player = players.find(({ line, also }) =>
    [line, ...also].some((each) => playerLabel(each) === chosen),
  );
  const hasYards = career.totals.yards !== 0 || career.players.some((each) => each.returns?.yards);
  const tables = (/** @type {Api.PlayerLine[]} */ lines, inOrder = false) =>
    html`<div class="careers">${playerTables(lines, hasYards, inOrder)}</div>`;

  const ofThePlayer = (/** @type {Api.PlayerCareer} */ { line, games, seasons: own }) => {
    const lines = own.map((each) => ({ ...each.line, number: "", name: each.season.name }));
    return html`<p class="muted">He has a line in ${counted(games, "game")}.</p>
      ${tables([...lines.reverse(), { ...line, number: "", name: "Career" }], true)}`;
  };
  const ofTheSeason = (/** @type {Api.Season} */ { id: seasonId }) =>
    tables(
      players.flatMap((each) => each.seasons.find((own) => own.season.id === seasonId)?.line ?? []),
    );
  const ofAll = () => html`<p class="muted">Over ${counted(career.games, "finished game")}
    with plays or a box score.</p>${tables(career.players)}`;

  const content = [
    chooser(team, season?.id ?? (player ? playerLabel(player.line) : "")),
    season ? ofTheSeason(season) : player ? ofThePlayer(player) : ofAll(),
    !season && player && whoIsWho(team, player, refresh),
  ];
  const csv = linkTo("/api/teams/{id}/players.csv", season ? { id, season: season.id } : { id });
  return section("Players", "", content, csvLink("Players", csv));
}

/** @param {Api.TeamDetail} team @param {string} shown */
function chooser({ seasons, players }, shown) {
  const choose = (/** @type {On<HTMLSelectElement>} */ event) => {
    chosen = event.currentTarget.value;
    redraw();
  };
  const option = (/** @type {string} */ value, words = value) =>
    html`<option value=${value} .selected=${value === shown}>${words}</option>`;
  return html`<select class="career-choice" aria-label="Show" @change=${choose}>
    ${option("", "Every player’s career")}
    <optgroup label="One season">${seasons.map(({ id, name }) => option(id, name))}</optgroup>
    <optgroup label="One player">${players.map(({ line }) => option(playerLabel(line)))}</optgroup>
  </select>`;
}

/** @param {Api.TeamDetail} team @param {Api.PlayerCareer} career @param {() => unknown} refresh */
function whoIsWho({ id, players }, career, refresh) {
  const [player, label] = [shirtOf(career.line), playerLabel(career.line)];
  const rule = async (/** @type {Api.Shirt} */ other, /** @type {boolean} */ same) => {
    await post("/api/teams/{id}/players", { player, other, same }, { id });
    await refresh();
  };
  const others = players.filter((each) => each !== career).map((each) => shirtOf(each.line));
  const choice = (/** @type {string} */ words, /** @type {Api.Shirt[]} */ shirts) =>
    labeled(
      words,
      html`<select name="other" required>
        ${shirts.map((each, place) => html`<option value=${place}>${inWords(each)}</option>`)}
      </select>`,
    );
  const join = () =>
    openForm(
      "Join two careers",
      () => choice(`${label} is the same player as`, others),
      "Join them",
      ({ other }) => rule(others[Number(other)], true),
    );
  const { also } = career;
  const part = () =>
    openForm(
      "Part two careers",
      () => choice(`${label} is another player than`, also),
      "Part them",
      ({ other }) => rule(also[Number(other)], false),
    );
  return html`<div class="row who-is-who no-print">
    ${also.length > 0 && html`<p class="muted">He has also been ${also.map(inWords).join(", ")}.</p>`}
    ${also.length > 0 && button("Part two careers", part, "quiet")}
    ${others.length > 0 && button("Join two careers", join, "quiet")}
  </div>`;
}

/** @param {Api.Shirt} shirt */
function inWords(shirt) {
  return shirt.name ? playerLabel(shirt) : `#${shirt.number} with no name`;
}

/** @param {Api.PlayerLine} player @returns {Api.Shirt} */
function shirtOf({ number, name = "" }) {
  return { number, name };
}
