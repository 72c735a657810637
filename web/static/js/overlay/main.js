// For a stream: the board, the hands that are shown, their odds and the result, on a transparent page.
// It draws from the public state, as the TV does, so it cannot show a card that the TV may not.

import { signed } from "../amounts.js";
import { card } from "../cards.js";
import { byId, draw, el } from "../dom.js";
import { follow } from "../live.js";
import { lookUp, watch } from "../store.js";
import { boardName, chips, potInWords } from "../table/facts.js";
import { percent } from "../table/felt.js";
import { capital, listed, named } from "../words.js";

const row = (codes) => el("div.row", {}, codes.map(card));

function hand(state, name, codes) {
  const [odds, points] = [lookUp(state.odds?.hands, name), lookUp(state.points, name)];
  const wins = state.status === "final" && (points > 0 || state.pots.some(({ shares }) => lookUp(shares, name)));
  const figure = odds ? percent(odds.equity) : points !== undefined && signed(String(points));
  return el("li.box", { "data-key": name, "aria-label": name, classes: { wins } }, el("p", {}, named(name), " ", figure && el("b", {}, figure)), row(codes));
}

function result(state) {
  const winners = Object.keys(state.shares);
  if (state.status !== "final" || !winners.length) return null;
  const [main] = state.pots;
  const what = state.pots.length > 1 ? "the main pot" : main.amount ? chips(state, main.amount) : "the pot";
  return el("div.box.result", { "data-key": "result", role: "status" }, el("h2", {}, listed(winners), winners.length > 1 ? " split " : " wins ", what), el("p", {}, capital(state.reason)));
}

watch((state) => {
  if (state.night?.closed && state.on_night) return draw(byId("overlay"));
  const shown = Object.entries(state.hands).filter(([, codes]) => codes.length);
  const boards = state.boards.map((codes, n) => codes.length > 0 && el("div", { role: "group", "aria-label": boardName(state, n) }, row(codes)));
  const pot = state.begun && potInWords(state) && el("p", {}, "Pot ", el("b", {}, potInWords(state)));
  draw(
    byId("overlay"),
    el("ol.hands", { classes: { many: shown.length > 6 } }, shown.map(([name, codes]) => hand(state, name, codes))),
    el("div.middle", {}, result(state), (pot || boards.some(Boolean)) && el("div.box", { "data-key": "board" }, pot, boards)),
  );
});
// An old hand must not stay on air.
follow((connected) => (byId("overlay").hidden = !connected));
