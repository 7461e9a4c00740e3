// The shapes that the set-up form offers, and the stages that each one's fields make.

import { number, select } from "./fields.js";
import { OPTIONS, withItsOptions } from "./stage-editor.js";

/** @import { Options, Stage } from "./stage-editor.js" */
/** @typedef {Record<string, string>} Fields */

export const SHAPES = {
  season: ["A season", "Everybody plays, and the best go to the playoffs."],
  open: ["An open league", "No schedule: anyone plays anyone, and it counts."],
  pools: ["Pools, then a bracket", "For one day: everybody gets a few games."],
  seeding: ["Seeding rounds, then a bracket", "A few games each, with no pools."],
  knockout: ["A knock-out", "Lose, and you are out."],
  stages: ["Stage by stage", "Any stages, each with its own rules."],
};
const SCHEDULES = [
  ["1", "Each pair meets once"],
  ["2", "Each pair meets twice"],
  ["3", "Each pair meets three times"],
  ["4", "Each pair meets four times"],
  ["listed", "My own, typed or from a spreadsheet"],
];
const BRACKETS = [
  ["single_elimination", "One loss and out"],
  ["double_elimination", "Two losses and out"],
];

/** @param {string} shape */
export function shapeFields(shape) {
  const elimination = select("Bracket", "format", BRACKETS);
  const playoffs = number("Teams in the playoffs (0 for none)", "qualify", 4, { least: 0 });
  /** @type {Record<string, View>} */
  const fields = {
    season: [select("Schedule", "times", SCHEDULES), playoffs],
    open: playoffs,
    pools: [poolCount(), number("Teams that go on from each", "qualify", 2), elimination],
    seeding: [
      number("Rounds", "rounds", 3),
      number("Teams in the bracket", "qualify", 8, { least: 2 }),
      elimination,
    ],
    knockout: elimination,
  };
  return fields[shape];
}

export function poolCount() {
  return number("Pools (empty for four teams in each)", "pools", null, {
    least: 2,
    isOptional: true,
  });
}

/** @param {string} shape @param {string[]} ruleSets */
export function moreFields(shape, ruleSets) {
  const hasTable = shape !== "knockout";
  const option = (/** @type {string} */ key) => OPTIONS[key].field(key, undefined);
  const rules = [["", "The same"], ...ruleSets.map((each) => [each])];
  return [
    hasTable && [
      select("Rules for the bracket", "bracket_rules", rules),
      ["points", "tie_breakers"].map(option),
    ],
    option("consolation"),
    shape === "season" && option("per_conference"),
    ["reseed", "third_place"].map(option),
  ];
}

/** @param {Fields} fields @param {number} teams how many there are @returns {Stage[]} */
export function stagesOf(
  { shape, format, times, qualify, bracket_rules: rules, ...fields },
  teams,
) {
  const said = Object.entries(fields).filter(([key]) => key in OPTIONS && key !== "teams");
  const options = Object.fromEntries(said.map(([key, text]) => [key, OPTIONS[key].read(text)]));
  /** @type {Options} */
  const bracket = { ...options, format: format ?? "single_elimination", rules: rules || null };
  if (shape === "knockout") return [withItsOptions(bracket)];
  /** @type {Record<string, Options>} */
  const tables = {
    season: times === "listed" ? { format: "listed" } : { times: Number(times) },
    open: { format: "open" },
    pools: { within: "division" },
  };
  const table = { ...options, format: "round_robin", ...tables[shape] };
  const playoffs = {
    ...bracket,
    teams: Math.min(Number(qualify), teams),
    per_division: shape === "pools",
  };
  return (Number(qualify) ? [table, playoffs] : [table]).map(withItsOptions);
}

/** @param {Stage[]} stages */
export function needsPools(stages) {
  return stages.some(
    (/** @type {Options} */ each) => each.within === "division" || each.per_division,
  );
}

/** They are dealt back and forth, so that the pools are even. @param {Api.NamedEntrant[]} teams @param {number} asked */
export function inPools(teams, asked) {
  if (teams.some((team) => team.division)) return teams;
  const count = asked || Math.max(2, Math.round(teams.length / 4));
  return teams.map((team, seed) => {
    const turn = seed % (2 * count);
    const pool = Math.min(turn, 2 * count - 1 - turn);
    return { ...team, division: `Pool ${count > 26 ? pool + 1 : String.fromCharCode(65 + pool)}` };
  });
}
