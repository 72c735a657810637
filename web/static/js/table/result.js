// Who won, with which five cards and why, where each pot goes, and the chips to push.

import { signed } from "../amounts.js";
import { card } from "../cards.js";
import { el, icon } from "../dom.js";
import { gameOf, lookUp } from "../store.js";
import { capital, listed, named, share } from "../words.js";
import { chipCounts } from "./chips.js";
import { boardName, chipSign, chips, seatOf } from "./facts.js";

const MOST_ROWS = 2;

export function result(state) {
  if (state.points) return score(state);
  const [main] = state.pots;
  const winners = main.claimants.filter((name) => lookUp(state.shares, name));
  const alone = winners.length === 1;
  const what = state.pots.length > 1 ? "the main pot" : main.amount ? chips(state, main.amount) : "the pot";
  const verb = alone ? (main.awards.length > 1 ? "scoops" : "wins") : "split";
  return [
    banner(state, winners, alone ? "Winner" : "Split pot", `${verb} ${what}`),
    fives(state),
    el("p.reason", { "data-testid": "reason" }, state.reason.replaceAll(". ", ". \n").split("\n").map((line) => el("span", {}, line))),
    state.note && el("p.alert", {}, icon("warning"), el("span", {}, `The amounts no longer fit. ${state.note}`)),
    bounty(state),
    pushes(state),
  ];
}

/** Such as "second board, low". A pot that goes one way has no parts to name. */
function partOf(state, { awards }, { half, board }) {
  const split = awards.filter((award) => award.board === board).length > 1 && gameOf(state).halves.length > 1;
  return [awards.some((award) => award.board) && boardName(state, board).toLowerCase(), split && half].filter(Boolean).join(", ");
}

function bounty(state) {
  const [winner, ...payers] = Object.entries(state.bounty ?? {});
  if (!winner) return null;
  const pays = ([name, sum]) => line(name, "pays", chips(state, sum.replace("-", "")));
  const each = new Set(payers.map(([, sum]) => sum)).size === 1 && chips(state, payers[0][1].replace("-", ""));
  return el("section.pushes", { "aria-label": "Bounty" }, el("h3", {}, "Seven-deuce bounty"), line(winner[0], each && `${each} from each`, chips(state, winner[1])), !each && payers.map(pays));
}

function banner(state, winners, title, deed) {
  const final = state.status === "final";
  const many = winners.length > 3;
  const letters = many ? 9 : winners.join(" and ").length;
  return el(
    "div.banner",
    { "data-key": `${state.hand} ${state.status}`, "data-testid": final ? "winner" : "leader" },
    el("p.eyebrow", {}, final ? title : "Not final"),
    el(
      "h2",
      {},
      el("span.names", { vars: { letters } }, many ? `${winners.length} players` : listed(winners)),
      " ",
      el("span.verb", {}, final ? deed : `${winners.length > 1 ? "are" : "is"} leading`),
    ),
  );
}

/** A row for each winning hand. When ties would make too many, one winner's cards stand for those that tie. */
function fives(state) {
  const { awards } = state.pots[0];
  const rows = awards.map((award) => {
    const byCards = new Map();
    for (const name of award.winners) {
      const cards = seatOf(state, name)?.made_by_board[award.board]?.[award.half]?.cards;
      if (cards) byCards.set(String(cards), { part: partOf(state, state.pots[0], award), cards, names: [...(byCards.get(String(cards))?.names ?? []), name] });
    }
    return [...byCards.values()];
  });
  const shown = rows.flat().length > MOST_ROWS ? rows.map(firstOfTies) : rows.flat();
  return shown.map(({ part, cards, names, tied = [] }) =>
    el(
      "figure.five",
      { classes: { several: shown.length > 1 } },
      (shown.length > 1 || tied.length > 0) &&
        el(
          "figcaption",
          {},
          part && el("b", {}, capital(part)),
          listed(names),
          tied.length > 0 && [", tied with ", listed(tied)],
        ),
      el("div.lifted", {}, cards.map(card)),
    ),
  );
}

const firstOfTies = ([first, ...others]) => ({ ...first, tied: others.flatMap((row) => row.names) });

function score(state) {
  const rows = Object.entries(state.points).sort(([, a], [, b]) => b - a);
  const best = rows[0][1];
  const leaders = rows.filter(([, points]) => points === best).map(([name]) => name);
  const deed = best ? `${leaders.length > 1 ? "each win" : "wins"} ${best} point${best > 1 ? "s" : ""}` : "break even";
  const notes = ({ fouled, royalties, fantasyland }) => {
    const total = royalties.reduce((a, b) => a + b);
    return [fouled && "Fouled", total > 0 && `Royalties ${total}`, fantasyland && "Fantasyland next"].filter(Boolean).join(" · ");
  };
  const row = ([name, points]) => {
    const net = lookUp(state.nets, name);
    const money = net && signed(net, chipSign(state));
    return el("li", {}, line(name, money, signed(String(points))), el("p.why", {}, notes(seatOf(state, name))));
  };
  return [banner(state, leaders, "Score", deed), el("ol.score", { "aria-label": "Points" }, rows.map(row)), pushes(state)];
}

/** All that goes to each player, from every pot. */
function pushes(state) {
  const pushed = Object.entries(state.push).filter(([, counts]) => Object.keys(counts).length);
  if (state.status !== "final" || !pushed.length) return null;
  const row = ([name, counts]) => {
    const sum = lookUp(state.payouts ?? state.nets, name);
    return el("li", {}, line(name, "", chips(state, sum)), chipCounts(counts, state.on_night && state.night));
  };
  return el("section.pushes", { "aria-label": "Chips to push" }, el("h3", {}, "Chips to push"), el("ol", {}, pushed.map(row)));
}

/** A single pot with a single winner has been told in full already. */
export function pots(state) {
  const back = Object.entries(state.uncalled);
  if (state.pots.length < 2 && !back.length && Object.keys(state.shares).length < 2) return [];
  const uncalled = ([name, sum]) =>
    el("section.pot", { "aria-label": "Uncalled bet" }, el("h3", {}, "Uncalled bet"), line(name, "back", chips(state, sum)));
  return [...state.pots.map((_, n) => pot(state, n)), ...back.map(uncalled)];
}

function pot(state, n) {
  const { amount: total, claimants, shares, payouts, awards } = state.pots[n];
  const title = n ? `Side pot ${n}` : state.pots.length > 1 ? "Main pot" : "Pot";
  const why = awards.map((award) => [partOf(state, state.pots[n], award), award.reason].filter(Boolean).join(": "));
  const takers = claimants.filter((name) => lookUp(shares, name));
  const halves = (name) => awards.filter(({ winners }) => awards.length > 1 && winners.includes(name)).map((award) => partOf(state, state.pots[n], award));
  const takes = (name) => (payouts ? chips(state, lookUp(payouts, name) ?? "0") : share(shares[name]));
  return el(
    "section.pot",
    { "aria-label": title },
    el("h3", {}, title, " ", total && el("span", {}, chips(state, total))),
    takers.map((name) => line(name, halves(name).join("; "), takes(name))),
    n > 0 && el("p.why", {}, why.map(capital).join(". ")),
  );
}

export const line = (name, aside, takes) =>
  el("p.line", {}, el("span.name", {}, named(name)), " ", aside && [el("span.aside", {}, aside), " "], el("b", {}, takes));
