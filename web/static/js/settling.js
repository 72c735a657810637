// Paying up once the night is closed, on the host's page and on each player's.

import { send } from "./api.js";
import { el, icon, singleTap } from "./dom.js";
import { state } from "./store.js";
import { complain } from "./toast.js";

const SERVICES = { venmo: "Venmo", paypal: "PayPal" };

/**
 * The payee's links, and a tick for when it has been paid. The host may also `carry` it to the next night.
 * For an earlier night, give its number as `night`, and `done` to hear of a tick.
 */
export function paying({ from, to, amount, paid, carried, may_carry: mayCarry, links }, { withLinks = true, carry = false, night, done } = {}) {
  const link = ([service, href]) => el("a.button.quiet", { href, target: "_blank", rel: "noreferrer" }, SERVICES[service]);
  const seen = night ? { night } : { night: state.night_number, step: state.night_step };
  const toggle = (on, labels, fields) => {
    const onclick = singleTap(() => void send("/api/night", { action: "paid", payer: from, payee: to, amount, paid: !on, ...seen, ...fields }).then(done, complain));
    const label = labels[Number(on)];
    return el("button.button.quiet", { "data-key": labels[0], "aria-pressed": String(on), "aria-label": `${label}: ${from} to ${to}`, onclick }, on && icon("check"), label);
  };
  return el(
    "span.paying",
    {},
    withLinks && !paid && !carried && Object.entries(links).map(link),
    carry ? mayCarry && !paid && toggle(carried, ["Carry over", "Carried over"], { carried: true }) : carried && el("span.hint", {}, "Carried to the next night"),
    !carried && toggle(paid, ["Mark paid", "Paid"]),
  );
}

/** A page on plain HTTP has no `navigator.clipboard`. */
export function copyText(text) {
  const box = el("textarea.unseen", { readonly: true }, text);
  const focused = document.activeElement;
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  return copied;
}
