// A photo of a player's chips, counted by colour. The host checks the counts against it, and confirms them.

import { upload } from "../api.js";
import { draw, el } from "../dom.js";
import { state } from "../store.js";
import { chipCounts } from "../table/chips.js";

const MOST_MEGABYTES = 30;
const HOW = "Spread them flat and take it from above, or stand short stacks apart and take it from the side.";

/** A part of a sheet. `fill` is given the `counts` by colour, and their `total`. Nothing is saved. */
export function chipPhoto(fill) {
  const found = el("div.chip-count", { "aria-live": "polite" });
  const input = el("input", { type: "file", accept: "image/*", hidden: true, onchange: count });
  const button = el("button.button", { onclick: () => input.click() }, "Count from a photo");

  async function count() {
    const [file] = input.files;
    input.value = ""; // Or choosing the same file again would not count as a change.
    if (!file) return;
    button.disabled = true;
    draw(found, el("p.hint", {}, "Counting the chips…"));
    try {
      if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`The photo is over the limit of ${MOST_MEGABYTES} MB. Send a smaller one.`);
      const answer = await upload(`/api/chips/photo?${new URLSearchParams({ name: file.name })}`, file);
      // The sheet may be another player's by now.
      if (!found.isConnected) return;
      draw(found, findings(answer));
      fill(answer);
    } catch (error) {
      draw(found, !error.cancelled && [el("p.refusal", { role: "alert" }, error.message), el("p.hint", {}, HOW)]);
    } finally {
      button.disabled = false;
    }
  }

  return el("div.chip-photo", {}, button, input, found);
}

function findings({ counts, unsure, picture }) {
  const seen = Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
  const advice = unsure.length ? `Count the chips marked “?” yourself (${unsure.join(", ")}). ${HOW}` : "Check that every chip is marked.";
  return [el("img", { src: picture, alt: "The photo, with each count marked" }), el("p", {}, chipCounts(seen, state.night)), el("p.hint", {}, advice)];
}
