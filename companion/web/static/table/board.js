// The vibrating board, with the down above it, and the menu over it while that is open.

import { fill, h, setText, whenChanged } from "../common/dom.js";
import { Field } from "../common/field.js";
import { Fitted } from "../common/fitted.js";
import { boardStatus, sharedClock, situation } from "../common/situation.js";
import { Figures } from "./figures.js";

const DEPTH_YARDS = 28;

export function board(live) {
  const field = new Field({ depth: DEPTH_YARDS });
  const figures = new Figures(DEPTH_YARDS);
  const [title, clock] = [h("b"), h("b", { class: "board-clock" })];
  const detail = new Fitted("board-detail");
  const status = h("span", { class: "board-status" });
  const surface = h("div", { class: "surface" }, field.element, figures.element);
  const rail = h("div", { class: "rail" }, title, detail.element, clock, status);
  const element = h("section", { class: "board", "aria-label": "Board" }, rail, surface);
  const showPower = () => {
    const { look, text } = boardStatus(live);
    element.dataset.look = look;
    setText(status, look === "running" ? "Board running" : text);
    figures.shake(look === "running");
  };
  live.onState((state) => {
    const words = situation(state);
    setText(title, words.title);
    detail.show(words.detail);
    field.show(state);
    field.pick(state.panel.dialed_spot);
    figures.show(state);
    showPower();
  });
  live.onConnection(showPower);
  live.onTick(() => {
    const shown = sharedClock(live);
    setText(clock, shown && `${shown.label} ${shown.text}`);
  });
  if (live.state.simulated) surface.append(menu(live));
  return element;
}

function menu(live) {
  const list = h("ol", { class: "menu", "aria-label": "Menu" });
  const show = whenChanged((open) => {
    list.hidden = !open;
    const item = (label, at) => h("li", { "aria-current": at === open.index }, label);
    fill(list, open?.options.map(item));
    const current = list.querySelector("[aria-current=true]");
    if (current)
      list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  });
  live.onState((state) => show(state.panel.menu));
  return list;
}
