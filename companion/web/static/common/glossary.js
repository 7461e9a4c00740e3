// Each statistic of a player and of a team, as the box lists them.

import { get } from "./api.js";
import { Loaded } from "./requests.js";

const loaded = new Loaded(() => get("/api/glossary"));

/** Empty until it has been read. @returns {Api.Glossary} */
export function glossary() {
  return loaded.value ?? { groups: [], totals: [] };
}
