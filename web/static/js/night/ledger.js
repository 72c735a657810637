// The money: what each paid and takes, the gap or the prizes, and who pays whom.

import { byId, draw, el, icon } from "../dom.js";
import { copyText, paying } from "../settling.js";
import { named } from "../words.js";
import { openCost, openPayment } from "./accounts.js";
import { gapInWords, openCashOut, openGap } from "./cash.js";
import { openHandles } from "./corrections.js";
import { button, change, hint, openMenu } from "./forms.js";
import { openDeal } from "./deal.js";
import { cents, KINDS, money, ordinal, signed } from "./words.js";

const MOST_IN_A_DEAL = 10;
const closing = () => button(".primary", "Close the night and settle up", () => change("close").then(() => scrollTo(0, 0)), { "data-key": "close" });

export function drawLedger({ night }) {
  const { cash, tournament, closed, players } = night;
  const shown = (cash || tournament) && !night.called_off && players.length > 0;
  byId("ledger").hidden = !shown;
  if (!shown) return;
  const rank = ({ place, net }) => (tournament ? (place ?? 0) : closed ? -cents(net) : 0);
  draw(
    byId("ledger"),
    el("h2", {}, cash ? "Ledger" : "Prizes", el("small", {}, cash ? `${money(cash.paid)} paid in` : `${money(tournament.pool)} in the pool`)),
    tournament && el("ol.prizes", {}, tournament.prizes.map((prize, n) => el("li", {}, el("small", {}, ordinal(n + 1)), el("b", {}, money(prize))))),
    (cash || tournament.over) && table([...players].sort((a, b) => rank(a) - rank(b))),
    cents(night.box) !== 0 && el("p", { "data-key": "box" }, "The box holds ", el("b", {}, money(night.box)), "."),
    !closed && (cash ? cashActions(night) : tournamentActions(tournament)),
    el("div.row.fill", { "data-key": "accounts" }, button(".quiet", "Share a cost", openCost), button(".quiet", "Record a payment", openPayment)),
  );
}

const NOTES = { adjusted: "adjusted by", side_bets: "side bets", bounties: "bounties", costs: "shared costs", brought: "from before" };
const notes = (player) => Object.entries(NOTES).map(([key, label]) => cents(player[key]) !== 0 && el("small", {}, `${label} `, signed(player[key])));

function table(players) {
  const heads = ["Bought", "Takes", "Net"].map((title) => el("th.amount", { scope: "col" }, title));
  const row = ({ name, place, paid, takes, net, ...player }) =>
    el(
      "tr",
      { "data-key": name },
      el("th", { scope: "row" }, place && el("span.hint", {}, `${ordinal(place)} `), named(name), notes(player)),
      el("td.amount", {}, money(paid)),
      el("td.amount", {}, takes === null ? "–" : money(takes)),
      el("td.amount", {}, net === null ? "–" : signed(net)),
    );
  return el("table", {}, el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Player"), heads)), el("tbody", {}, players.map(row)));
}

function cashActions({ cash: { gap }, players }) {
  const next = players.find(({ table, stack }) => table && stack !== "0.00");
  const out = gap !== null && cents(gap) !== 0;
  const verdict = out
    ? el("p.notice.warn", { role: "status" }, icon("warning"), el("span", {}, gapInWords(gap)))
    : el("p.hint", { role: "status" }, gap === null ? "It is checked once all the chips are counted." : "The ledger balances.");
  if (next) return [verdict, button("", el("span", {}, "Cash out ", named(next.name)), () => openCashOut(next), { "data-key": "next" })];
  return [verdict, out ? button(".primary", "Settle the gap", openGap, { "data-key": "gap" }) : closing()];
}

function tournamentActions({ over, left, bounty, rebuys_open: rebuys }) {
  if (over) return closing();
  return [hint(`${left} still in.`, rebuys && " Rebuys are open.", cents(bounty) > 0 && ` Each has a ${money(bounty)} bounty.`), left > 1 && left <= MOST_IN_A_DEAL && button("", "Make a deal", openDeal)];
}

export function drawSettlement({ night, night_number: number }) {
  byId("settlement").hidden = !night.closed;
  const sentence = (each) => [el("span", {}, el("b", {}, named(each.from)), " pays ", el("b", {}, named(each.to))), el("b.amount", {}, money(each.amount))];
  const transfer = (each) => el("li", { classes: { done: each.paid || each.carried } }, sentence(each), paying(each, { carry: true }));
  const copied = (event) => (event.currentTarget.textContent = copyText(night.settlement_text) ? "Copied" : "This browser will not copy");
  const handles = () => openMenu("Whose Venmo or PayPal?", null, night.players.map((player) => ({ label: named(player.name), open: () => openHandles(player) })));
  const { settlement, unticked, called_off: calledOff, kind } = night;
  const summary = calledOff ? "It was called off." : kind === "friendly" ? "It is over." : "Nobody owes anything.";
  draw(
    byId("settlement"),
    el("h2", {}, settlement.length ? "Who pays whom" : KINDS[kind], el("small", {}, night.date)),
    settlement.length ? el("ol.transfers", {}, settlement.map(transfer)) : hint(summary),
    unticked.length > 0 &&
      el(
        "div.stack",
        { "data-key": "unticked" },
        el("p.notice.warn", { role: "status" }, icon("warning"), el("span", {}, "A hand was corrected after closing, and the list above is the new one. Had these been paid, with no tick?")),
        el("ul.transfers", {}, unticked.map((each) => el("li", {}, sentence(each)))),
        button("", "Yes, these were paid", () => change("settled-up")),
      ),
    settlement.length > 0 && el("div.row.fill", {}, el("button.button", { onclick: copied }, "Copy for the group chat"), button("", "Venmo and PayPal", handles)),
    !calledOff && el("a.button", { href: `/history#recap=${number}` }, "Recap"),
    button("", "Start another night", () => byId("names")?.focus()),
  );
}
