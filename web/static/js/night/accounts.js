// Money that changes hands away from the chips: shared costs and payments.

import { el } from "../dom.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { amountInput, checkbox, field, hint, input, openForm, select, tick, wide } from "./forms.js";

const BOX = ["", "The box"];

/** The box is sent as null. */
function accountSelect(chosen) {
  const names = [...state.night.players.map(({ name }) => name), ...state.night.absent];
  return select([...names.map((name) => [name, name]), BOX], chosen);
}

export function openCost() {
  const what = input("", { required: true, maxlength: 40, placeholder: "pizza" });
  const [amount, payer] = [amountInput("", { required: true }), accountSelect()];
  const sharers = state.night.players.map(({ name }) => [name, checkbox(true)]);
  const fields = [
    wide("For", what),
    field("Amount", amount),
    wide("Paid by", payer),
    el("div", { role: "group", "aria-label": "Shared by" }, hint("It is split evenly among these. It changes who pays whom, and nobody's result."), sharers.map(([name, box]) => tick(named(name), box))),
  ];
  openForm("Share a cost", fields, "Share it", (sendSeen) =>
    sendSeen("cost", { what: what.value, amount: amount.value, payer: payer.value || null, among: sharers.filter(([, box]) => box.checked).map(([name]) => name) }),
  );
}

export function openPayment() {
  const [payer, payee, amount] = [accountSelect(), accountSelect(""), amountInput("", { required: true })];
  const fields = [wide("From", payer), wide("To", payee), field("Amount", amount), hint("For money that has changed hands, such as part of a debt. It buys no chips.")];
  openForm("Record a payment", fields, "Record it", (sendSeen) => sendSeen("pay", { payer: payer.value || null, payee: payee.value || null, amount: amount.value }));
}
