// Buying chips, counting them out, and settling a gap.

import { chipPhoto } from "../chips/photo.js";
import { draw, el } from "../dom.js";
import { state } from "../store.js";
import { chipDisc } from "../table/chips.js";
import { named } from "../words.js";
import { amountInput, boxField, checkbox, countInput, field, hint, openForm, select, tick, valuesOf } from "./forms.js";
import { cents, fromCents, money } from "./words.js";

export function openBuyIn({ name, asks }) {
  const { usual_buy_in: usual, least_buy_in: least, most_buy_in: most } = state.night.cash;
  const amount = amountInput(asks ?? usual, { required: true });
  const box = boxField();
  openForm(["Chips for ", named(name)], [field("Amount", amount), hint(`From ${money(least)} to ${money(most)}.`), box.node], "Buy in", (sendSeen) =>
    sendSeen("buy-in", { name, amount: amount.value, ...box.read() }),
  );
  amount.select();
}

export const playerNamed = (name) => state.night.players.find((player) => player.name === name);

/** Counting any colour takes over from the total, which in full tracking starts as the tracked stack, and follows it. */
export function openCashOut({ name, table, stack, counted, tracked: atCashOut }) {
  const { chips } = state.night;
  let tracked = table ? stack : atCashOut;
  const counts = new Map(chips.map(({ colour }) => [colour, countInput("", { placeholder: "0" })]));
  const total = amountInput(table ? stack : counted, { "data-first": !table || stack !== null });
  const check = el("p.hint", { "aria-live": "polite" });
  const fromBox = checkbox(false);
  const payNow = cents(state.night.box) > 0 && tick("Pay them from the box now", fromBox);
  const byColour = () => [...counts.values()].some(({ value }) => value.trim());
  const fields = chips.map(({ colour, value }) => field([chipDisc(colour), ` ${colour}, ${money(value)}`], counts.get(colour)));
  const photo = chipPhoto((found) => {
    for (const [colour, input] of counts) input.value = found.counts[colour] ?? "";
    add();
  });
  const save = (sendSeen) =>
    sendSeen("cash-out", {
      name,
      ...(byColour() ? { counts: valuesOf(counts) } : { amount: total.value }),
      from_box: fromBox.checked,
      stacks_seen: Object.fromEntries(table && tracked !== null ? [[name, tracked]] : []),
    });
  const { form } = openForm([table ? "Cash out " : "Recount ", named(name)], [fields, field("Total", total), check, payNow, photo], table ? "Cash out" : "Save", save, follow);

  function follow() {
    const now = playerNamed(name)?.stack;
    if (!table || now === undefined || now === tracked) return;
    if (total.value === tracked) total.value = now ?? "";
    tracked = now;
    add();
  }

  function add() {
    const sum = chips.reduce((sofar, { colour, value }) => sofar + cents(value) * counts.get(colour).value, 0);
    if (byColour() || total.readOnly) total.value = byColour() && Number.isInteger(sum) ? fromCents(sum) : "";
    total.readOnly = byColour();
    draw(check, tracked === null ? "Count each colour, or type the total." : `The tracked stack ${table ? "is" : "was"} ${money(tracked)}.`);
  }

  for (const count of form.querySelectorAll("[inputmode=numeric]")) count.oninput = add;
  add();
}

export function gapInWords(gap) {
  const size = money(gap.replace("-", ""));
  const differing = state.night.players.filter(({ counted, tracked }) => tracked !== null && counted !== tracked);
  const lines = differing.map(({ name, counted, tracked }) => [" ", named(name), ` was counted at ${money(counted)}, and tracked at ${money(tracked)}.`]);
  return [`The chips come to ${size} ${cents(gap) > 0 ? "less" : "more"} than was paid in.`, lines];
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
