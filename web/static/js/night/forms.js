// Fields, the one sheet that holds them, and sending changes to the night.
// A form is built once and is never redrawn, so a live update cannot wipe what is being typed.

import { send } from "../api.js";
import { byId, draw, el, singleTap } from "../dom.js";
import { sheet } from "../sheet.js";
import { state, watch } from "../store.js";
import { complain } from "../toast.js";

export const ROUTE = "/api/night";

let refresh = null; // Keeps the open sheet's figures up to date.
watch(() => byId("night-sheet").open && refresh?.());

/** `seen` is the state that the host was looking at. */
export const change = (action, fields = {}, seen = state) =>
  send(ROUTE, { action, night: seen.night_number, step: seen.night_step, ...fields });

/** A double tap counts once, unless the button is one that `repeats`. */
export function button(look, label, work, { repeats, ...attributes } = {}) {
  const onclick = () => void Promise.resolve(work()).catch(complain);
  return el(`button.button${look}`, { ...attributes, onclick: repeats ? onclick : singleTap(onclick) }, label);
}

export const hint = (...text) => el("p.hint", {}, ...text);
export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);
export const wide = (label, control) => el("label.field.wide", {}, el("span", {}, label), control);
export const tick = (label, box) => el("label.tick", {}, box, el("span", {}, label));

export const input = (value = "", attributes = {}) => el("input", { value, maxlength: 24, ...attributes });
export const amountInput = (value, attributes) => input(value ?? "", { inputmode: "decimal", ...attributes });
export const countInput = (value, attributes) => input(value ?? "", { inputmode: "numeric", ...attributes });
export const nameInput = () => input("", { dir: "auto", required: true, maxlength: 96, autocapitalize: "words" });
export const checkbox = (checked) => el("input", { type: "checkbox", checked });

/** How a buy-in is paid. It starts as the night's way. */
export function boxField(checked = state.night.in_box) {
  const box = checkbox(checked);
  return { node: tick("Paid in cash, into the box", box), read: () => ({ in_box: box.checked }) };
}

/** `options` are pairs of a value and its label. */
export const select = (options, chosen) =>
  el("select", {}, options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));

export function switcher(name, label, options, chosen) {
  const radios = Object.entries(options).map(([value, text]) =>
    el("label", {}, el("input", { type: "radio", name, value, checked: value === chosen }), el("span", {}, text)),
  );
  return el("div.switch", { role: "radiogroup", "aria-label": label }, radios);
}

export const valuesOf = (inputs) => Object.fromEntries([...inputs].map(([name, { value }]) => [name, value]));

/**
 * `save(send)` is called with a `change` that is tied to the state in which the sheet was opened. If the night has
 * moved on the sheet stays, with what was typed, and the next try is for the new state. `onChange` is called
 * at each new state, for a sheet that shows figures from it.
 */
export function openForm(title, parts, label, save, onChange = null) {
  refresh = onChange;
  const { dialog, open, submit, say } = sheet("night-sheet");
  const form = dialog.querySelector("form");
  let seen = state;
  const sendSeen = (action, fields) =>
    change(action, fields, seen).catch((refusal) => {
      if (refusal.error) seen = state; // With no answer at all the change may have been made, and must not be again.
      throw refusal;
    });

  draw(byId("night-sheet-title"), title);
  byId("night-fields").replaceChildren(...parts.flat(Infinity).filter(Boolean));
  form.querySelector("footer").hidden = !label;
  draw(byId("night-save"), label);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (save) submit(() => save(sendSeen));
  };
  open();
  dialog.scrollTop = 0;
  (form.querySelector("[data-first]") ?? form.querySelector("input, select, button:not(#night-save)"))?.focus();
  return { form, say, submit: (work) => submit(() => work(sendSeen)) };
}

/** A sheet of buttons. Each choice is a label, and either `open` for another sheet or `send` for a change. */
export function openMenu(title, intro, choices) {
  const buttons = choices.filter(Boolean).map(({ label, open, send, look = "" }) =>
    button(look, label, open ?? (() => submit(send))),
  );
  const { submit } = openForm(title, [intro, el("div.menu", {}, buttons)]);
}
