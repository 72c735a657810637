// A tap acts once. Whatever is marked data-guarded ignores taps while one is under way, and for a moment after it
// has changed, so the second half of a double tap cannot land on the next player's buttons.

import { act } from "../api.js";
import { complain } from "../toast.js";

const SETTLE_MS = 400;
let waits = 0;

function wait(change) {
  waits += change;
  for (const part of document.querySelectorAll("[data-guarded]")) part.ariaDisabled = waits ? "true" : null;
}

export function settle() {
  wait(1);
  setTimeout(wait, SETTLE_MS, -1);
}

/** A handler that sends something, and says why if it is refused. */
export const tap = (send, refuse = complain) => async (event) => {
  wait(1);
  try {
    await send(event);
  } catch (error) {
    refuse(error);
  } finally {
    setTimeout(wait, SETTLE_MS, -1);
  }
};

export const answer = (seen, action, fields) => tap(() => act(seen, action, fields));

addEventListener("click", (event) => event.target.closest("[data-guarded][aria-disabled]") && event.stopPropagation(), { capture: true });
// A sheet that closes on a tap uncovers the buttons beneath it. Its `close` event would come too late.
new MutationObserver((changes) => changes.some(({ target }) => !target.open) && settle()).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});
