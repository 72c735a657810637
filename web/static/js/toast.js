// One message at a time, above the host's buttons.

import { byId, draw, el, icon } from "./dom.js";

/** A fault in a script is shown as a refusal is, and must still reach the console. */
export function reportFault(error) {
  if ([TypeError, ReferenceError, RangeError].some((fault) => error instanceof fault)) Promise.reject(error);
}

/** It stays until it is dismissed or the host does something else, since it says why nothing happened. */
export function complain(error) {
  const { message, cancelled } = error;
  reportFault(error);
  if (cancelled) return;
  const close = el("button.close", { "aria-label": "Dismiss", onclick: clearToast }, icon("cross"));
  draw(byId("toast"), el("p.bad", { "data-key": "error" }, icon("warning"), el("span", {}, message), close));
}

export function showBusy(message) {
  draw(byId("toast"), el("p", { "data-key": "busy" }, el("span.spinner"), el("span", {}, message)));
}

export function clearToast() {
  draw(byId("toast"));
}

addEventListener("click", () => byId("toast").querySelector(".bad")?.remove(), { capture: true });
