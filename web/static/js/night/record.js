// All that was entered tonight, the newest first, with undo.

import { get } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el, icon } from "../dom.js";
import { state } from "../store.js";
import { openBuyInCorrection } from "./corrections.js";
import { button, change } from "./forms.js";

const FEW = 6;

let fetchedFor = null;
let lines = [];
let all = false;

/** The record is not in the state, so it is fetched when the state shows that it may have grown. */
export async function drawRecord(now) {
  const key = JSON.stringify([now.night_number, now.night_step, now.night.players, now.night.hands]);
  if (key === fetchedFor) return;
  fetchedFor = key;
  const answer = await get("/api/night/record").catch(() => null);
  if (key !== fetchedFor) return;
  if (answer) lines = answer.reverse();
  else fetchedFor = null;
  show();
}

async function undo({ index, text }) {
  const seen = state;
  if (await ask("Undo this?", text, "Undo it")) await change("undo", { index }, seen);
}

function show() {
  const row = (line) =>
    el(
      "li",
      { "data-key": line.index },
      line.undone ? el("span.hint", {}, el("s", {}, line.text), " Undone.") : el("span", {}, line.text),
      line.in_box !== null && !state.night.closed && button(".quiet", "Edit", () => openBuyInCorrection(line), { "aria-label": `Edit: ${line.text}` }),
      line.can_undo && button(".quiet", icon("undo"), () => undo(line), { "aria-label": `Undo: ${line.text}`, title: "Undo" }),
    );
  draw(
    byId("record"),
    el("h2", {}, "Record"),
    el("ol.record", {}, (all ? lines : lines.slice(0, FEW)).map(row)),
    lines.length > FEW && button(".quiet", all ? "Show the latest" : `Show all ${lines.length}`, () => ((all = !all), show())),
  );
}
