// The house rules: one sheet to read and print, and the form that changes it.

import { get, send, signIn } from "../api.js";
import { byId, draw } from "../dom.js";
import { start } from "../shell.js";
import { who } from "../store.js";
import { complain } from "../toast.js";
import { buildForm } from "./form.js";
import { ruleSheet } from "./sheet.js";

let house = null;

function show(answer) {
  house = answer;
  draw(byId("sheet"), ruleSheet(house));
}

const load = () => get("/api/rules").then(show, complain);

function editing(on) {
  byId("editor").hidden = !on;
  byId("tools").hidden = byId("sheet").hidden = on;
  scrollTo(0, 0);
  (on ? byId("fields").querySelector("select") : byId("edit")).focus();
}

async function edit() {
  if (!who.host && !(await signIn())) return;
  await load();
  if (!house) return;
  const { revision } = house;
  const form = buildForm(byId("fields"), house);
  let saving = false;
  byId("notes").value = house.notes.join("\n");
  draw(byId("editor-error"));
  draw(byId("saved"));
  byId("defaults").onclick = () => form.fill(house.defaults);
  byId("editor").onsubmit = async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    try {
      show(await send("/api/rules", { revision, rules: form.read(), notes: byId("notes").value }));
      editing(false);
      draw(byId("saved"), "Saved. The rules apply from the next hand.");
    } catch (error) {
      draw(byId("editor-error"), error.message);
    } finally {
      saving = false;
    }
  };
  editing(true);
}

byId("edit").onclick = edit;
byId("cancel").onclick = () => load().then(() => editing(false));
byId("print").onclick = () => print();
start();
load();
