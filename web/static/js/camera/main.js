// The camera page: who may see it, and what to do when there is no camera.

import { signIn } from "../api.js";
import "../chips/set.js";
import { byId, draw } from "../dom.js";
import { start } from "../shell.js";
import { watch, who } from "../store.js";
import { showCheck } from "./check.js";
import { showDeck } from "./deck-check.js";
import { showMarks } from "./marks.js";
import { showRecordings } from "./recordings.js";
import { showSource } from "./source.js";
import { showView } from "./view.js";

const NONE = ["No camera", "Use a phone, or plug in a webcam."];

byId("unlock").onclick = signIn;

watch((state) => {
  const { kind, problem } = state.camera;
  const trouble = problem ? ["The camera is not working", problem] : kind === "none" && NONE;
  const working = who.host && !trouble;
  byId("locked").hidden = who.host || !who.known;
  byId("setup").hidden = !who.host;
  byId("no-camera").hidden = !trouble;
  if (trouble) ["title", "text"].forEach((part, n) => draw(byId(`no-camera-${part}`), trouble[n]));
  for (const part of document.querySelectorAll("[data-needs-camera]")) part.hidden = !working;
  showView(state, working, (inSight) => {
    byId("marks-tools").disabled = !inSight;
    byId("marks-blind").hidden = inSight;
    showCheck(inSight);
  });
  if (!who.host) return;
  byId("follow").hidden = !state.calibration.waiting_for_cards_to_go;
  byId("focus").hidden = byId("meter").hidden = state.calibration.phone_paired;
  showSource(state);
  showMarks(state);
  showDeck(state);
  showRecordings(state, working);
});

start();
