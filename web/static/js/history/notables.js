// What a recap says of the night's hands, for its page and its picture alike.

import { written } from "../amounts.js";

export const unpaid = ({ settlement }) => settlement.filter(({ paid }) => !paid);

/** Each has `words`, and `cards` as rows with a label. `named` sets a name apart from the words around it. */
export function notables({ best_hand: best, biggest_pot: pot, worst_beat: beat, pot_sign: sign }, named) {
  const listed = (names) => names.map((name, n) => [n === 0 ? "" : n < names.length - 1 ? ", " : " and ", named(name)]);
  const chance = beat && `${beat.exact ? "" : "about "}${Math.min(Math.round(100 * beat.chance), 99)}%`;
  return [
    best && { ...best, title: "Best hand", words: [named(best.name), `: ${best.hand}`], cards: [["", best.cards]] },
    pot && { ...pot, title: "Biggest pot", words: [`${written(pot.amount, sign)}, to `, listed(pot.names)], cards: [] },
    beat && {
      ...beat,
      title: "Worst beat",
      words: [named(beat.name), ` was ${chance} to win, ${beat.when}, and lost to `, listed(beat.winners)],
      cards: [["Board", beat.board], ...[beat.name, ...beat.winners].filter((name) => beat.hands[name]).map((name) => [named(name), beat.hands[name]])],
    },
  ].filter(Boolean);
}
