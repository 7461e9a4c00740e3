// One team's weigh-in: whether it is cleared, its plot and its list. A game's record shows it too.

import { h } from "../common/dom.js";
import { plot } from "./plot.js";
import { capitalized, figureName, grams, readingWords, verdictTag } from "./words.js";

export function sheetHead(record, side, name, heading = "h2") {
  const { cleared, words } = record.teams[side];
  return h(
    "div",
    { class: "sheet-head" },
    h(heading, { class: "team-fill" }, name),
    h("p", { class: "standing", "data-cleared": String(cleared) }, capitalized(words)),
  );
}

/** `next` is the box's call, if it is this team's. `control(line)` adds a cell to each row. */
export function sheetBody(record, side, { next = null, control = null } = {}) {
  const lines = linesOf(record, side, next);
  if (!lines.length) return h("p", { class: "muted sheet-empty" }, "No figure has been weighed.");
  const column = (words, look) => h("th", { scope: "col", class: look }, words);
  const head = h(
    "tr",
    {},
    column("No.", "number"),
    column("Figure"),
    column("Grams", "number"),
    column("Verdict"),
    control && column(h("span", { class: "visually-hidden" }, "Change"), "no-print"),
  );
  const rows = lines.map((line) => row(line, control));
  return [
    record[side].length > 0 && plot(record, side),
    h("table", { class: "weights" }, h("thead", {}, head), h("tbody", {}, rows)),
  ];
}

// Those weighed, then the rest of the roster, then those removed.
function linesOf(record, side, next) {
  const { roster, removed } = record.teams[side];
  const line = (kind, key, figure, nameless, isNext) => {
    const label = figureName(figure, nameless);
    return { kind, key, figure, label, name: figure.name || nameless, isNext };
  };
  const entry = (kind, each, nameless) =>
    line(kind, `entry-${each.id}`, each, nameless, each.id === next?.entry);
  const toWeigh = (each) => {
    const kind = each.skipped ? "skipped" : "waiting";
    return line(kind, `${side}-${each.figure}`, each, "Figure", each.figure === next?.figure);
  };
  return [
    ...record[side].map((each, place) => entry("weighed", each, `Figure ${place + 1}`)),
    ...roster.filter((each) => each.entry === null).map(toWeigh),
    ...removed.map((each) => entry("removed", each, "Figure")),
  ];
}

function row(line, control) {
  const { kind, figure } = line;
  const hasWeight = kind === "weighed" || kind === "removed";
  const note = (words, look) => h("small", { class: look }, words);
  return h(
    "tr",
    { "data-kind": kind, "aria-current": line.isNext && "step" },
    h("td", { class: "number jersey" }, figure.number ?? "–"),
    h(
      "th",
      { scope: "row" },
      line.name,
      figure.position && [" ", h("span", { class: "muted" }, figure.position)],
      figure.earlier?.length > 0 && note(`Earlier: ${figure.earlier.map(readingWords).join(", ")}`),
      figure.warnings?.map((warning) => note(capitalized(warning), "warning")),
    ),
    h(
      "td",
      { class: "number" },
      hasWeight && h("b", {}, grams(figure.grams)),
      figure.typed && note("typed"),
    ),
    h(
      "td",
      { class: "verdict" },
      kind === "weighed" ? verdictTag(figure) : standing(line),
      kind === "weighed" && figure.over && note(`+${grams(figure.over)} g`, "over"),
    ),
    control && h("td", { class: "control no-print" }, control(line)),
  );
}

function standing({ kind, figure, isNext }) {
  if (figure.withdrawn) return "Withdrawn";
  return isNext ? "Next" : { waiting: "To weigh", skipped: "Skipped", removed: "Removed" }[kind];
}
