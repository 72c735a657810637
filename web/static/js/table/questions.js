// What the referee asks before it will name a winner.

import { card, miniCard, spoken, withCards } from "../cards.js";
import { el } from "../dom.js";
import { named } from "../words.js";
import { boardSlots } from "./facts.js";

const ASKERS = { card: whichCard, seat: whoseHand, grouping: whichGrouping };

/** One at a time, since an answer often settles the rest. With `host`, each answer is one tap. */
export function questions(state, host) {
  const [question, ...later] = state.questions;
  return el(
    "div.question",
    { "data-key": `${question?.kind} ${question?.subject}`, "data-testid": "question" },
    el("p.eyebrow", {}, "No winner yet", later.length > 0 && ` · ${later.length + 1} questions`),
    el("h2", {}, withCards(question?.text ?? state.note, state, question?.choices)),
    question && ASKERS[question.kind](state, question, host),
  );
}

function whichCard(state, { subject, choices }, host) {
  const slot = [...boardSlots(state).flat(), ...state.seats.flatMap((seat) => seat.slots)].find(({ id }) => id === subject);
  const fix = (code) => host.answer(state, "fix", { slot: subject, card: code });
  const choice = (code) => (host ? el("button.choice", { "aria-label": `It is the ${spoken(code)}`, onclick: fix(code) }, card(code)) : card(code));
  const seat = state.seats.find(({ slots }) => slots.includes(slot));
  const label = choices.length ? "Another card" : slot.doubtful ? "Pick the card" : "Tap in the rest";
  return [
    (slot.crop || choices.length > 0) &&
      el(
        "div.evidence",
        { vars: { count: choices.length + 1 } },
        slot.crop && el("figure", {}, el("img.crop", { src: slot.crop, alt: "The card's corner" }), el("figcaption", {}, "As seen")),
        choices.map(choice),
      ),
    host && el("button.button", { classes: { primary: !choices.length }, onclick: () => host.openSlot(subject) }, label),
    host && seat && !choices.length && fold(state, seat.id, host),
  ];
}

function whoseHand(state, { subject, choices, still_in: stillIn }, host) {
  const seat = state.seats.find(({ id }) => id === subject);
  const choice = (name) =>
    el("button.button.primary", { onclick: host.answer(state, "rename", { seat: subject, name }) }, stillIn ? "Yes, still in" : named(name));
  return [
    el("div.lifted", {}, seat.slots.filter((slot) => slot.card).map((slot) => card(slot.card))),
    host && [choices.map(choice), el("button.button", { onclick: () => host.openSeat(seat) }, "Someone else"), fold(state, subject, host)],
  ];
}

const fold = (state, seat, host) => el("button.button", { onclick: host.answer(state, "fold", { seat }) }, "Fold this hand");

/** A choice is the boards and then each hand, as in "As Kd 7c 7d 2s / 3h | Qh Qd | 9s ?". */
function whichGrouping(state, { choices }, host) {
  const group = (text, label) =>
    el(
      "span.group",
      {},
      el("small", {}, label),
      el("span", {}, text.split(" ").map((code) => (code === "?" ? el("span.mini", {}, "?") : miniCard(code)))),
    );
  const choice = (text, n) =>
    el(
      host ? "button.grouping" : "div.grouping",
      { onclick: host?.answer(state, "group", { choice: n, version: state.version }) },
      text.split(" | ").map((cards, k) => (k ? group(cards, "Hand") : cards.split(" / ").map((board, b) => board && group(board, b ? "Run again" : "Board")))),
    );
  const miscounted = host && state.alerts.some(({ kind }) => kind === "wrong-card-count");
  return [
    miscounted && el("button.button.primary", { onclick: host.changeGame }, "Change the game"),
    host && el("p.hint", {}, miscounted ? "Or tap the grouping that is right." : "Tap the one that is right."),
    choices.map(choice),
  ];
}
