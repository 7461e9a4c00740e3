// The records that the game on the table has broken. Each has a banner when it falls.

import { get } from "../../common/api.js";
import { onNews, state } from "../../common/live.js";
import { mayHaveChanged } from "../../common/live-statistics.js";
import { showLater } from "../../common/moments.js";
import { Loaded } from "../../common/requests.js";

const MOST_BANNERS = 2; // for one play

/** @type {Loaded<Api.FallenRecords | null>} */
const loaded = new Loaded(async () => {
  const [id, before] = [state.game_id, loaded.value];
  if (!state.latest) return { game_id: id, records: [] };
  const now = await get("/api/games/{id}/records", { id });
  // What had fallen before this page saw the game is no news.
  if (before?.game_id === id && id === state.game_id) {
    const fresh = now.records.filter((each) => !before.records.some((old) => old.id === each.id));
    showLater(fresh.slice(0, MOST_BANNERS).map(asMoment));
  }
  return now;
});

onNews((now, previous) => mayHaveChanged(now, previous) && loaded.refresh());

/** @param {Side} side */
export function recordsOf(side) {
  const records = loaded.value?.game_id === state.game_id ? loaded.value.records : [];
  return records.filter((each) => each.side === side);
}

/** @param {Api.FallenRecord} record @returns {import("../../common/moments.js").Moment} */
function asMoment({ id, side, who, words, before }) {
  const detail = `${who}. ${words}. It was ${before}.`;
  const isTakenBack = () => !recordsOf(side).some((each) => each.id === id);
  return { kind: "record", title: "New record", side, detail, isTakenBack };
}
