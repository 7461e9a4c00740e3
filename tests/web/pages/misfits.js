// Finds each text with one of the names in it that is cut off, or spills out of its box.
async (names) => {
  const SLACK_PX = 1;
  // Labels that only point to a team, which the score bar above them names in full.
  const MAY_SHORTEN = ".state-line, .history, .holder, .accept, .by-team, .pairs, .board-status";
  const describe = (element) => [element.localName, ...element.classList].join(".");

  // A font's own height includes blank space, which a tight line may trim.
  function inkOf(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const isTurned = node.parentElement.closest(".field-end");
    return Array.from(range.getClientRects(), ({ x, y, width, height }) =>
      isTurned
        ? new DOMRect(x + width / 4, y, width / 2, height)
        : new DOMRect(x, y + height / 4, width, height / 2),
    );
  }

  const isBeside = (ink, box) => ink.left < box.left - SLACK_PX || ink.right > box.right + SLACK_PX;
  const isAboveOrBelow = (ink, box) =>
    ink.top < box.top - SLACK_PX || ink.bottom > box.bottom + SLACK_PX;

  function faultOf(node) {
    let inks = inkOf(node);
    let scrolls = false;
    for (let element = node.parentElement; element; element = element.parentElement) {
      const style = getComputedStyle(element);
      if (["inline", "contents"].includes(style.display)) continue;
      const box = element.getBoundingClientRect();
      scrolls ||= style.overflowY === "auto" || element === document.body;
      if (inks.some((ink) => isBeside(ink, box) || (!scrolls && isAboveOrBelow(ink, box)))) {
        const shortens = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
        if (!shortens) return `leaves ${describe(element)}`;
        if (!element.closest(MAY_SHORTEN)) return "is shortened";
        inks = [box];
      }
      if (style.position === "fixed") break;
    }
    return null;
  }

  await document.fonts.ready;
  // Text is fitted in the frame after a resize.
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);

  const misfits = [];
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let found = 0;
  while (nodes.nextNode()) {
    const node = nodes.currentNode;
    const element = node.parentElement;
    if (!element.checkVisibility() || element.closest(".visually-hidden, option")) continue;
    if (!names.some((name) => node.data.includes(name))) continue;
    found++;
    const fault = faultOf(node);
    if (fault) misfits.push(`${describe(element.parentElement)} > ${describe(element)} ${fault}`);
  }
  if (!found) misfits.push("no name is shown");
  if (document.documentElement.scrollWidth > innerWidth) misfits.push("the page scrolls sideways");
  return misfits;
};
