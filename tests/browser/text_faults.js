// Every piece of text on the page that is cut off, split in the middle of a word, or under other text or a card.

/* exported textFaults */
function textFaults() {
  const SLACK = 1.5;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const inside = (box, frame) => box.left > frame.left - SLACK && box.right < frame.right + SLACK && box.top > frame.top - SLACK && box.bottom < frame.bottom + SLACK;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  // A line's box has room for accents and tails, which the next line may share.
  const inked = ({ left, right, top, bottom, height }) => ({ left, right, top: top + 0.2 * height, bottom: bottom - 0.2 * height });

  function* frames(element) {
    yield { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    for (let each = element; each !== document.body; each = each.parentElement) {
      if (getComputedStyle(each).overflow !== "visible") yield each.getBoundingClientRect();
    }
  }

  const [faults, pieces] = [[], []];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    if (node.parentElement.closest(".unseen, .card, [data-card], svg") || !isShown(node.parentElement)) continue;
    for (const { 0: word, index } of node.data.matchAll(/[^\s/-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width).map(inked);
      if (boxes.some(({ top }) => top >= boxes[0].bottom)) faults.push(`"${word}" is split`);
      if (boxes.some((box) => [...frames(node.parentElement)].some((frame) => !inside(box, frame)))) faults.push(`"${word}" is cut off, in "${node.data}"`);
      pieces.push(...boxes.map((box) => ({ word, box, node })));
    }
  }
  const cards = [...document.querySelectorAll("[data-card]")].filter(isShown).map((card) => ({ word: card.dataset.card, box: inked(card.getBoundingClientRect()) }));
  pieces.forEach((one, n) => {
    const over = [...pieces.slice(n + 1), ...cards].find((other) => one.node !== other.node && meet(one.box, other.box));
    if (over) faults.push(`"${one.word}" overlaps "${over.word}"`);
  });
  return faults;
}
