// RSVPs, in the order that they came.

import { byId, draw, el, icon } from "../dom.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { button, checkbox, hint, nameInput, openForm, tick, wide } from "./forms.js";
import { openJoin } from "./players.js";
import { minutesLate } from "./words.js";

const EARLY_MINUTES = 12 * 60;

export function drawReplies({ night }) {
  const row = ({ name, early, guaranteed, arrived }, n) =>
    el(
      "li.person",
      { "data-key": name },
      el("span.mark", {}, n + 1),
      el("b", {}, named(name), el("small", {}, guaranteed ? "seat guaranteed" : early ? "replied early" : "replied late")),
      arrived ? el("span.hint", {}, "here") : button("", "Arrived", () => openJoin(name), { "aria-label": `${name} arrived` }),
    );
  draw(
    byId("replies"),
    el("h2", {}, "RSVPs", el("small", {}, `called for ${night.time}`)),
    night.replies.length ? el("ol.people", {}, night.replies.map(row)) : hint("With more than ten players, the order of replies decides who gets the big table."),
    button(".quiet", [icon("plus"), "Add an RSVP"], openReply),
  );
}

function openReply() {
  const [name, early] = [nameInput(), checkbox(-minutesLate(state.night) >= EARLY_MINUTES)];
  const fields = [hint("Add them in the order that they replied."), wide("Name", name), tick("Replied at least 12 hours ahead", early)];
  openForm("Add an RSVP", fields, "Add", (sendSeen) => sendSeen("reply", { name: name.value, early: early.checked }));
}
