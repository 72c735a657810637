// What the referee asks before it will name a winner. Each answer is one tap.

import { act } from "./api.js";
import { card, miniCard, spoken, withCards } from "./cards.js";
import { el, singleTap } from "./dom.js";
import { openPicker } from "./picker.js";
import { openSeat } from "./seat-sheet.js";
import { complain } from "./toast.js";
import { named } from "./words.js";

const ASKERS = { card: whichCard, seat: whoseHand, grouping: whichGrouping };

/** One at a time, since an answer often settles the rest. */
export function questions(state) {
  const [question, ...later] = state.questions;
  const answer = (action, fields) => singleTap(() => act(state, action, fields).catch(complain));
  return el(
    "div.question",
    { "data-key": `${question.kind} ${question.subject}`, "data-testid": "question" },
    el("p.eyebrow", {}, "No winner yet", later.length > 0 && ` · ${later.length + 1} questions`),
    el("h2", {}, withCards(question.text, state, question.choices)),
    ASKERS[question.kind](state, question, answer),
  );
}

function whichCard(state, { subject, choices }, answer) {
  const slot = [...state.board_slots, ...state.seats.flatMap((seat) => seat.slots)].find(({ id }) => id === subject);
  const choice = (code) =>
    el("button.choice", { "aria-label": `It is the ${spoken(code)}`, onclick: answer("fix", { slot: subject, card: code }) }, card(code));
  const seat = state.seats.find(({ slots }) => slots.includes(slot));
  const label = choices.length ? "Another card" : slot.doubtful ? "Pick the card" : "Tap in the cards";
  return [
    (slot.crop || choices.length > 0) &&
      el(
        "div.evidence",
        { vars: { count: choices.length + 1 } },
        slot.crop && el("figure", {}, el("img.crop", { src: slot.crop, alt: "The card's corner" }), el("figcaption", {}, "As seen")),
        choices.map(choice),
      ),
    el("button.button", { classes: { primary: !choices.length }, onclick: () => openPicker(subject) }, label),
    seat && !choices.length && el("button.button", { onclick: answer("fold", { seat: seat.id }) }, "Fold this hand"),
  ];
}

function whoseHand(state, { subject, choices }, answer) {
  const seat = state.seats.find(({ id }) => id === subject);
  const label = (name) => (choices.length > 1 ? named(name) : "Yes, still in");
  return [
    el("div.lifted", {}, seat.slots.filter((slot) => slot.card).map((slot) => card(slot.card))),
    choices.map((name) => el("button.button.primary", { onclick: answer("rename", { seat: subject, name }) }, label(name))),
    el("button.button", { onclick: () => openSeat(seat) }, "Someone else"),
    el("button.button", { onclick: answer("fold", { seat: subject }) }, "Fold this hand"),
  ];
}

/** A choice is the board and then each hand, as in "As Kd 7c 7d 2s | Qh Qd | 9s ?". */
function whichGrouping(state, { choices }, answer) {
  const group = (text, n) =>
    el(
      "span.group",
      {},
      el("small", {}, n ? "Hand" : "Board"),
      el("span", {}, text.split(" ").map((code) => (code === "?" ? el("span.mini", {}, "?") : miniCard(code)))),
    );
  return [
    el("p.hint", {}, "Tap the one that is right."),
    choices.map((text, choice) =>
      el("button.grouping", { onclick: answer("group", { choice, version: state.version }) }, text.split(" | ").map(group)),
    ),
  ];
}
