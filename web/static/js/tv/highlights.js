// The night's best hand and biggest pot so far.

import { miniCard } from "../cards.js";
import { draw, el } from "../dom.js";
import { fit, isTooWide } from "../fit.js";
import { chips, openNight } from "../table/facts.js";
import { listed, named } from "../words.js";

export function drawHighlights(strip, state) {
  const { best_hand: best, biggest_pot: pot } = (openNight(state) && state.highlights) || {};
  const part = (title, ...words) => el("p", { "data-key": title }, el("small", {}, title), " ", words);
  draw(
    strip,
    best && part("Best hand", el("b", {}, named(best.name)), " ", best.cards.map(miniCard)),
    pot && part("Biggest pot", el("b", {}, listed(pot.names)), " ", el("b.sum", {}, chips(state, pot.amount))),
  );
  fit([strip], 0.3, isTooWide);
}
