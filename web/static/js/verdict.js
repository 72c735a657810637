// The panel beside the table: what the room should know now.

import { withCards } from "./cards.js";
import { byId, draw, el, icon } from "./dom.js";
import { choosePhoto } from "./photo.js";
import { openPicker } from "./picker.js";
import { questions } from "./questions.js";
import { result } from "./result.js";
import { gameOf } from "./store.js";
import { amount, capital } from "./words.js";

const SMALLEST_FIT = 0.55;
const WELCOMES = {
  none: ["Who won?", "Turn the hands face up around the board, and take one photo from above."],
  live: ["Deal when ready", "The camera follows the board, and names the winner when the hands are turned up."],
  recording: ["Waiting for a hand", "The winner is named when hands are turned up in the recording."],
  demo: ["Here comes a hand", "The winner is named when the hands are turned up."],
};
const PANELS = { playing: inPlay, asking: questions, leading: result, final: result, void: noWinner };

export function drawVerdict(state) {
  const panel = byId("verdict");
  panel.dataset.status = state.status;
  // The referee repeats its question, or its reason for no winner, as an alert.
  const alerts = state.alerts.filter(({ message }) => message !== state.note);
  draw(panel, alerts.map((alert) => ruling(state, alert)), PANELS[state.status](state));
  fitVerdict();
}

/** Nobody can scroll a TV, so a long result is set smaller until it fits. */
export function fitVerdict() {
  const panel = byId("verdict");
  for (let fit = 1; fit >= SMALLEST_FIT; fit -= 0.04) {
    panel.style.setProperty("--fit", fit);
    if (panel.scrollHeight <= panel.clientHeight) return;
  }
}

function ruling(state, { kind, message }) {
  const title = el("b", {}, capital(kind.replaceAll("-", " ")));
  return el("p.alert", { "data-kind": kind }, icon("warning"), el("span", {}, title, " ", withCards(message, state)));
}

function inPlay(state) {
  const empty = state.board_slots.find((slot) => !slot.card);
  const tapIn = (label) => el("button.button", { onclick: () => openPicker(empty?.id) }, icon("plus"), label);
  const pot = state.money.pot && el("p.stake", {}, "Pot ", el("b", {}, amount(state.money.pot)));
  if (state.street !== "waiting") {
    const typed = state.source === "typed";
    return [
      el("p.eyebrow", {}, `Hand ${state.hand}`),
      el("h2.headline", {}, capital(state.street)),
      el("p.lead", {}, typed ? "Tap in the board and the hands that are shown." : "Hands appear when they are turned up after the river."),
      pot,
      typed && tapIn("Tap in the cards"),
    ];
  }
  const { kind, problem } = state.camera;
  const [headline, lead] = WELCOMES[problem ? "none" : kind];
  const unaided = kind === "none" || problem;
  return [
    el("p.eyebrow", {}, gameOf(state).title),
    el("h2.headline.long", {}, headline),
    el("p.lead", {}, lead),
    pot,
    el("button.button", { classes: { primary: unaided }, onclick: choosePhoto }, icon("camera"), "Photograph a showdown"),
    tapIn("Tap in the cards"),
  ];
}

function noWinner(state) {
  const fouled = state.alerts.some(({ kind }) => kind === "duplicate-card");
  return [
    el("p.eyebrow", {}, fouled ? "Duplicate card" : `Hand ${state.hand}`),
    el("h2.headline.long", { classes: { bad: fouled } }, "No winner"),
    el("p.lead", {}, withCards(state.note, state)),
    fouled && el("p.hint", {}, "If one was misread, tap it on the table and pick the right card."),
  ];
}
