// Who won, with which five cards and why, and where each pot goes.

import { act } from "./api.js";
import { card } from "./cards.js";
import { el, icon, singleTap } from "./dom.js";
import { lookUp } from "./store.js";
import { complain } from "./toast.js";
import { amount, capital, listed, share } from "./words.js";

const MOST_ROWS = 2;

export function result(state) {
  const final = state.status === "final";
  const confirm = () => act(state, "confirm", { version: state.version }).catch(complain);
  return [
    banner(state, final),
    fives(state),
    el("p.reason", { "data-testid": "reason" }, state.reason.split(/(?<=\. )/).map((line) => el("span", {}, line))),
    !final && el("button.button.primary", { onclick: singleTap(confirm) }, icon("check"), "Nobody else shows"),
    state.note && el("p.alert", {}, icon("warning"), el("span", {}, `The amounts no longer fit. ${state.note}`)),
    el("div.pots", { classes: { many: state.pots.length > 3 } }, state.pots.map((_, n) => pot(state, n)), uncalled(state)),
  ];
}

function banner(state, final) {
  const [main] = state.pots;
  const winners = main.claimants.filter((name) => lookUp(state.shares, name));
  const alone = winners.length === 1;
  const what = state.pots.length > 1 ? "the main pot" : main.amount ? amount(main.amount) : "the pot";
  const verb = alone ? (main.awards.length > 1 ? "scoops" : "wins") : "split";
  const many = winners.length > 3;
  const letters = many ? 9 : winners.join(" and ").length;
  return el(
    "div.banner",
    { "data-key": `${state.hand} ${state.status}`, "data-testid": final ? "winner" : "leader" },
    el("p.eyebrow", {}, final ? (alone ? "Winner" : "Split pot") : "Not final"),
    el(
      "h2",
      {},
      el("span.names", { vars: { letters } }, many ? `${winners.length} players` : listed(winners)),
      " ",
      el("span.verb", {}, final ? `${verb} ${what}` : `${alone ? "is" : "are"} leading`),
    ),
  );
}

/** A row for each winning hand. When ties would make too many, one winner's cards stand for those that tie. */
function fives({ pots: [{ awards }], seats }) {
  const rows = awards.map(({ half, winners }) => {
    const byCards = new Map();
    for (const name of winners) {
      const cards = seats.find((seat) => seat.name === name).made[half].cards;
      byCards.set(String(cards), { half, cards, names: [...(byCards.get(String(cards))?.names ?? []), name] });
    }
    return [...byCards.values()];
  });
  const shown = rows.flat().length > MOST_ROWS ? rows.map(firstOfTies) : rows.flat();
  return shown.map(({ half, cards, names, tied = [] }) =>
    el(
      "figure.five",
      { classes: { several: shown.length > 1 } },
      (shown.length > 1 || tied.length > 0) &&
        el(
          "figcaption",
          {},
          awards.length > 1 && el("b", {}, capital(half)),
          listed(names),
          tied.length > 0 && [", tied with ", listed(tied)],
        ),
      el("div.lifted", {}, cards.map(card)),
    ),
  );
}

const firstOfTies = ([first, ...others]) => ({ ...first, tied: others.flatMap((row) => row.names) });

function pot({ pots }, n) {
  const { amount: total, claimants, shares, payouts, awards } = pots[n];
  const title = n ? `Side pot ${n}` : pots.length > 1 ? "Main pot" : "Pot";
  const why = awards.map(({ half, reason }) => (awards.length > 1 ? `${half}: ${reason}` : reason));
  const takers = claimants.filter((name) => lookUp(shares, name));
  return el(
    "section.pot",
    { "aria-label": title },
    el("h3", {}, title, total && el("span", {}, amount(total))),
    takers.map((name) =>
      payouts
        ? line(name, takers.length > 1 && shares[name], amount(lookUp(payouts, name) ?? "0"))
        : line(name, "", share(shares[name])),
    ),
    n > 0 && el("p.why", {}, why.map(capital).join(". ")),
  );
}

function uncalled({ uncalled: back }) {
  return Object.entries(back).map(([name, sum]) =>
    el("section.pot", { "aria-label": "Uncalled bet" }, el("h3", {}, "Uncalled bet"), line(name, "back", amount(sum))),
  );
}

const line = (name, aside, takes) =>
  el("p.line", {}, el("bdi.name", {}, name), aside && el("span.aside", {}, aside), el("b", {}, takes));
