// The middle of the scoreboard: the down between the two set-up clocks.

import { h, setText } from "../common/dom.js";
import { Fitted } from "../common/fitted.js";
import { boardStatus, setupClock, sharedClock, situation } from "../common/situation.js";

export function stage(live) {
  const [home, away] = ["home", "away"].map((side) => {
    const element = clock(live, () => setupClock(live, side));
    element.dataset.side = side;
    element.setAttribute("aria-label", `${side} set-up clock`);
    return element;
  });
  return h("div", { class: "stage" }, home, middle(live), away);
}

function middle(live) {
  const [title, detail] = [new Fitted("down"), new Fitted("spot")];
  const holder = new Fitted("status-words");
  const status = h("div", { class: "status", role: "status" }, holder.element);
  const showStatus = () => {
    const { look, text } = boardStatus(live);
    status.dataset.look = look;
    status.dataset.text = text;
    holder.show(text);
  };
  live.onState((state) => {
    const words = situation(state);
    title.show(words.title);
    detail.show(words.detail);
    showStatus();
  });
  live.onConnection(showStatus);
  return h(
    "div",
    { class: "middle" },
    clock(live, () => sharedClock(live)),
    h("div", { class: "situation" }, title.element, detail.element, status),
  );
}

function clock(live, read) {
  const [label, seconds] = [h("span"), h("b")];
  const element = h("div", { class: "clock", role: "timer", hidden: true }, seconds, label);
  live.onTick(() => {
    const shown = read();
    element.hidden = !shown;
    if (!shown) return;
    element.dataset.look = shown.look;
    seconds.classList.toggle("long", shown.text.length > 2);
    setText(label, shown.label);
    setText(seconds, shown.text);
  });
  return element;
}
