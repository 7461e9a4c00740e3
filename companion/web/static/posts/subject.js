// What this page's post is of: `?game=7`, or `?competition=ID&stage=0&round=3`.

const { game, competition, stage, round } = Object.fromEntries(
  new URLSearchParams(location.search),
);

export const isOfGame = competition === undefined;

/** Its routes begin so, and `VALUES` fill their braces. */
export const PATH = isOfGame ? "/api/games/{id}" : "/api/competitions/{id}/rounds/{stage}/{round}";

/** @type {Record<string, string>} */
export const VALUES = isOfGame ? { id: game } : { id: competition, stage, round };
