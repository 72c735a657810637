// What is this player's own: their stack, their seat and their account.

import { signed, written } from "../amounts.js";
import { send } from "../api.js";
import { el } from "../dom.js";
import { openFields, typedField } from "../form-sheet.js";
import { ordinal } from "../night/words.js";
import { paying } from "../settling.js";
import { chipSign, chips, seatOf } from "../table/facts.js";
import { tap } from "../table/taps.js";
import { button } from "../table/tray.js";
import { named } from "../words.js";

export function mine(state, me) {
  const { night } = state;
  const player = night.players.find(({ name }) => name === me);
  if (!player) return null;
  const figure = (label, value) => value && el("p.figure", {}, el("small", {}, label), " ", el("b", {}, value));
  const stack = (state.on_night && seatOf(state, me)?.stack) || (night.mode === "full" && player.stack);
  const done = night.closed || !player.table;
  return [
    el(
      "div.figures",
      {},
      el("h2", {}, named(me)),
      !done && figure("Stack", stack && written(stack, chipSign(state))),
      !done && !state.over && figure("Pot", state.pot && chips(state, state.pot)),
      done && figure("Place", player.place && ordinal(player.place)),
      done && figure("Tonight", player.net && signed(player.net, night.currency)),
      !done && player.table === "big" && !player.away && !player.leaving && night.kind !== "tournament" && button("Sit out", away("sit-out", me), ".slim"),
    ),
    night.closed ? debts(night, me) : standing(night, player),
    night.kind !== "friendly" && el("div.paying", { "data-key": "money" }, button("My account", () => openAccount(night, player), ".slim"), rebuying(night, player), done && button("My Venmo and PayPal", () => openHandles(player), ".slim")),
  ];
}

const away = (action, name, entry) => tap(() => send("/api/night", { action, name, entry }));

function rebuying(night, { name, asks, may_rebuy: may }) {
  const ask = (fields) => send("/api/night", { action: "ask-rebuy", name, ...fields });
  const open = () => openFields("Ask for a rebuy", [typedField("Amount", night.cash.usual_buy_in), el("p.hint", {}, "The host is told, and gives you the chips.")], "Ask the host", ([amount]) => ask({ amount }));
  if (asks !== null) return button(`Cancel my ${written(asks, night.currency)} rebuy`, tap(() => ask({ asking: false })), ".slim");
  return may && button("Ask for a rebuy", night.cash ? open : tap(() => ask()), ".slim");
}

/** Its lines add up to the balance, once the chips are known. */
function openAccount(night, player) {
  const line = (label, amount) => el("p.line", {}, el("span.name", {}, label), " ", el("b", {}, amount));
  const entries = [
    ["Bought in", `-${player.paid}`],
    [night.tournament ? "Prize and bounties" : "Chips", player.takes],
    ["Side bets", player.side_bets],
    ["Cash in the box", player.in_box],
    ["Shared costs", player.costs],
    ["From an earlier night", player.brought],
    ["Paid, received or carried over", player.payments],
  ];
  const { balance } = player;
  const total = balance === null ? el("p.hint", {}, night.tournament ? "Your balance is known once you have a place." : "Your balance is known once your chips are counted.") : line(balance < 0 ? "You owe" : balance > 0 ? "You are owed" : "You are even", written(balance.replace("-", ""), night.currency));
  const lines = entries.filter(([, amount]) => Number(amount)).map(([label, amount]) => line(label, signed(amount, night.currency)));
  openFields("My account", [el("div.own", {}, lines, total)], "Done", () => {});
}

function openHandles({ name, venmo, paypal }) {
  const fields = [typedField("Venmo", venmo, "text"), typedField("PayPal.Me", paypal, "text"), el("p.hint", {}, "Anyone who owes you gets a link. Everyone on this network can see these.")];
  openFields("Getting paid", fields, "Save", (typed) => send("/api/night", { action: "handles", name, venmo: typed[0], paypal: typed[1] }));
}

function standing(night, { name, table, away: out, leaving, second_seat: seat }) {
  if (table === "second") return el("p.lead", {}, `You are at the second table, in seat ${seat + 1}.`);
  if (!table || !(out || leaving)) return null;
  const back = (label, entry, look) => button(label, away("come-back", name, entry), look);
  return [
    el("p.lead", {}, night.in_hand || leaving ? "You sit out from the next hand." : "You are sitting out."),
    el("div.moves", {}, back("Come back", "post", ".primary"), night.kind === "cash" && back("Wait for the big blind", "wait")),
  ];
}

function debts(night, me) {
  if (night.kind === "friendly") return el("p.lead", {}, "The night is over.");
  const debt = (transfer) => {
    const { from, to, amount } = transfer;
    const who = from === me ? ["Pay ", named(to)] : [named(from), " pays you"];
    return el("li", {}, el("p.line", {}, el("span.name", {}, who), " ", el("b", {}, written(amount, night.currency))), paying(transfer, { withLinks: from === me }));
  };
  const owed = night.settlement.filter(({ from, to }) => from === me || to === me).map(debt);
  const wasListed = night.unticked.some(({ from, to }) => from === me || to === me);
  return [
    owed.length ? el("ol", { "aria-label": "Settlement" }, owed) : el("p.lead", {}, "You owe nothing, and are owed nothing."),
    wasListed && el("p.lead", {}, "A hand has been corrected since the night closed. If money has changed hands with no tick, tell the host before you pay."),
  ];
}
