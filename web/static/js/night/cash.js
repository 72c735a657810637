// Buying chips, counting them out, and settling a gap.

import { draw, el } from "../dom.js";
import { state } from "../store.js";
import { chipDisc } from "../table/chips.js";
import { named } from "../words.js";
import { amountInput, countInput, field, hint, openForm, select, valuesOf } from "./forms.js";
import { cents, fromCents, money } from "./words.js";

export function openBuyIn({ name }) {
  const { usual_buy_in: usual, least_buy_in: least, most_buy_in: most } = state.night.cash;
  const amount = amountInput(usual, { required: true });
  openForm(["Chips for ", named(name)], [field("Amount", amount), hint(`From ${money(least)} to ${money(most)}.`)], "Buy in", (sendSeen) =>
    sendSeen("buy-in", { name, amount: amount.value }),
  );
  amount.select();
}

/** Counting any colour takes over from the total, which in full tracking starts as the tracked stack. */
export function openCashOut({ name, table, stack }) {
  const { chips } = state.night;
  const tracked = table ? stack : null;
  const counts = new Map(chips.map(({ colour }) => [colour, countInput("", { placeholder: "0" })]));
  const total = amountInput(tracked, { "data-first": tracked !== null });
  const check = el("p.hint", { "aria-live": "polite" });
  const byColour = () => [...counts.values()].some(({ value }) => value.trim());
  const fields = chips.map(({ colour, value }) => field([chipDisc(colour), ` ${colour}, ${money(value)}`], counts.get(colour)));
  const { form } = openForm([table ? "Cash out " : "Recount ", named(name)], [fields, field("Total", total), check], table ? "Cash out" : "Save", (sendSeen) =>
    sendSeen("cash-out", { name, ...(byColour() ? { counts: valuesOf(counts) } : { amount: total.value }) }),
  );

  function add() {
    const sum = chips.reduce((sofar, { colour, value }) => sofar + cents(value) * counts.get(colour).value, 0);
    if (byColour() || total.readOnly) total.value = byColour() && Number.isInteger(sum) ? fromCents(sum) : "";
    total.readOnly = byColour();
    draw(check, tracked === null ? "Count each colour, or type the total." : `The tracked stack is ${money(tracked)}.`);
  }

  for (const count of form.querySelectorAll("[inputmode=numeric]")) count.oninput = add;
  add();
}

export function gapInWords(gap) {
  const size = money(gap.replace("-", ""));
  return cents(gap) > 0 ? `The chips come to ${size} less than was paid in.` : `The chips come to ${size} more than was paid in.`;
}

export function openGap() {
  const { cash, players } = state.night;
  const ways = [["winners", "The winners, by their winnings"], ["everyone", "Everyone, equally"]];
  const among = select([...ways, ...players.map(({ name }, n) => [n, `${name} alone`])]);
  const label = cents(cash.gap) > 0 ? "It goes to" : "It is paid by";
  const advice = hint(gapInWords(cash.gap), " First look for a miscount, or a buy-in that was not written down.");
  openForm("Settle the gap", [advice, el("label.stack", {}, label, among)], "Settle it", (sendSeen) =>
    sendSeen("settle-gap", players[among.value] ? { among: "one", name: players[among.value].name } : { among: among.value }),
  );
}
