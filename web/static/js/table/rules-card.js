// The rules of the game in play: whole in a sheet, or the few lines that a newcomer needs.

import { get } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { sheet } from "../sheet.js";
import { gameOf } from "../store.js";
import { capital } from "../words.js";

export const fetchRules = (game) => get(`/api/games/${encodeURIComponent(game)}`);

export async function openRules(state) {
  const { title, rules } = await fetchRules(state.game);
  draw(byId("rules-title"), title);
  draw(byId("rules"), rules.map(({ heading, lines }) => [el("h3", {}, heading), el("ul", {}, lines.map((line) => el("li", {}, line)))]));
  sheet("rules-sheet").open();
}

/** What is dealt, what is wild, and what wins. */
export function inShort(state, { rules }) {
  const under = (title) => rules.find(({ heading }) => heading === title)?.lines ?? [];
  const { family, streets } = gameOf(state);
  if (family === "open-face") return [...under("The deal").slice(1, 3), ...under("Scoring").slice(0, 2)];
  const dealt = under("The deal").filter((line) => streets.some(([name]) => line.startsWith(`${capital(name)}:`)));
  const winning = under("Winning");
  return [
    dealt.map((line) => line.replace(/burn one, |, then bet/g, "")).join(" "),
    ...under("Wild cards").slice(0, 1),
    ...winning.slice(0, winning.findIndex((line) => /odd chip/i.test(line))),
  ];
}
