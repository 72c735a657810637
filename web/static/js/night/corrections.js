// Side bets, and putting right what was typed wrongly.

import { send } from "../api.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { amountInput, boxField, checkbox, field, hint, input, nameInput, openForm, ROUTE, select, tick, wide } from "./forms.js";

export function openSideBet({ name }) {
  const others = state.night.players.filter((player) => player.name !== name);
  const [payee, amount, inChips] = [select(others.map((player) => [player.name, player.name])), amountInput("", { required: true }), checkbox(false)];
  const fields = [wide("To", payee), field("Amount", amount), state.night.cash && tick("It was paid in chips, from the stack", inChips), hint("Otherwise it is added to who pays whom.")];
  openForm([named(name), " pays a side bet"], fields, "Record it", (sendSeen) =>
    sendSeen("side-bet", { payer: name, payee: payee.value, amount: amount.value, in_chips: inChips.checked }),
  );
}

export function openRename({ name }) {
  const to = Object.assign(nameInput(), { value: name });
  const note = hint("Their account and their phone stay theirs. Hands that have been played keep the old spelling.");
  openForm("Correct the name", [wide("Name", to), note], "Save", (sendSeen) => sendSeen("rename", { name, to: to.value }));
}

/** A tournament's prices are fixed, so there only the way that it was paid can change. */
export function openBuyInCorrection({ index, text, buy_in: was, in_box: inBox }) {
  const [amount, box] = [amountInput(was, { required: true }), boxField(inBox)];
  openForm("Correct the buy-in", [hint(text), was && field("It really was", amount), box.node], "Save", (sendSeen) =>
    sendSeen("correct-buy-in", { index, amount: amount.value, ...box.read() }),
  );
}

export function openHandles({ name, venmo, paypal }) {
  const handles = [venmo, paypal].map((handle) => input(handle, { maxlength: 100, autocapitalize: "none" }));
  const fields = [wide("Venmo", handles[0]), wide("PayPal.Me", handles[1]), hint("Anyone who owes them gets a link. Everyone on this network can see these.")];
  openForm(["Paying ", named(name)], fields, "Save", () => send(ROUTE, { action: "handles", name, venmo: handles[0].value, paypal: handles[1].value }));
}
