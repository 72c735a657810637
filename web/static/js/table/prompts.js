// What the table is asked where the camera and the record differ. Play goes on meanwhile.

import { act } from "../api.js";
import { chipPhoto } from "../chips/photo.js";
import { byId, el } from "../dom.js";
import { openFields, typedField } from "../form-sheet.js";
import { who } from "../store.js";
import { chips } from "./facts.js";

const MOST = 3;

/** With `answer`, each choice is one tap. With `me`, only that player's own are given. */
export function prompts(state, answer, me) {
  const asked = ({ id, kind, text, choices }) => {
    const label = (choice) => (kind === "amount" ? choice.replace(/\d[\d.]*$/, (sum) => chips(state, sum)) : choice);
    const button = (choice, n) => el("button.button.slim", { onclick: answer(state, "answer", { prompt: id, choice: n }) }, el("bdi", {}, label(choice)));
    const other = kind === "amount" && el("button.button.slim", { onclick: () => openAmount(state, id, text) }, "Other");
    return el(
      "div.prompt",
      { "data-key": id, "data-kind": kind, role: "group", "aria-label": text },
      el("p", {}, text),
      answer && el("div.answers", {}, choices.map(button), other),
    );
  };
  return state.prompts.filter(({ player }) => me === undefined || player === me).slice(0, MOST).map(asked);
}

function openAmount(state, prompt, text) {
  const photo = who.host && state.on_night && chipPhoto(({ total }) => (byId("form-fields").querySelector("input").value = total));
  openFields(text, [typedField("In all, this round"), photo], "Save", ([to]) => act(state, "answer", { prompt, to }));
}
