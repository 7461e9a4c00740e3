// Answers that take one tap: the toss, a kick at goal, a flip, or which play was called.

import { h } from "../common/dom.js";
import { button } from "./buttons.js";

export function tiles({ remote, answers, change }) {
  const flips = answers.some((offer) => offer.command.do === "flip");
  const columns = flips ? 3 : Math.max(2, Math.ceil(Math.sqrt(answers.length)));
  const tile = (offer) => {
    const { command } = offer;
    const opens = offer.asks || offer.spot !== undefined;
    const act = () => (opens ? change({ label: offer.label }) : remote.tap(command));
    // A flip's label is its arithmetic: "TT against HT: 6 yards".
    const [label, worth] = flips ? offer.label.split(": ") : [offer.label];
    const side = command.winner ?? command.possession;
    return button(label, act, {
      kind: ["tile", worth && "flip", side && "sided"].filter(Boolean).join(" "),
      detail: worth ?? (command.possession && !command.outcome ? "play over" : null),
      fitted: Boolean(side),
      "data-side": side,
    });
  };
  return h("div", { class: "tiles", style: { "--columns": columns } }, answers.map(tile));
}
