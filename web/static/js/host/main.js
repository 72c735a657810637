// The host's view. Anyone may watch it, and the first change asks for the PIN.

import { send } from "../api.js";
import { byId, draw, el, icon } from "../dom.js";
import { onResize } from "../fit.js";
import { rebuysAsked } from "../night/asking.js";
import { start } from "../shell.js";
import { giveVoice } from "../sound/announcer.js";
import { state, watch } from "../store.js";
import { drawClosing } from "../table/closing.js";
import { cameraFollows, openNight, stalled } from "../table/facts.js";
import { drawFelt } from "../table/felt.js";
import { drawBar, drawCameraNotice, drawRecent } from "../table/frame.js";
import { changeGame, openGames } from "../table/game-sheet.js";
import { openPicker } from "../table/picker.js";
import { answer, tap } from "../table/taps.js";
import { showTournament } from "../table/tournament.js";
import { drawVerdict, fitVerdict } from "../table/verdict.js";
import { drawControls, tapIn } from "./controls.js";
import { choosePhoto } from "./photo.js";
import { openSeat } from "./seat-sheet.js";

const host = { answer, changeGame, openSlot: openPicker, openSeat };

/** The ways to begin, while nothing is on the table. */
function starters() {
  const toNight = (label, primary) => el("a.button", { href: "/night", classes: { primary } }, icon("people"), label);
  const usePhone = state.camera.kind === "none" && el("a.button", { href: "/camera#phone" }, icon("phone"), "Use a phone");
  if (stalled(state)) return [toNight("Go to the night", true), usePhone];
  if (state.on_night || state.status !== "playing") return null;
  const idle = state.street === "waiting";
  return [
    idle && !openNight(state) && toNight("Start a night", state.camera.kind !== "demo"),
    idle && usePhone,
    idle && el("button.button", { onclick: choosePhoto }, icon("camera"), "Photograph a showdown"),
    (idle || state.source === "typed" || !cameraFollows(state)) && el("button.button", { onclick: () => tapIn(state) }, icon("plus"), "Tap in the cards"),
  ];
}

function clockButton({ running }) {
  const onclick = tap(() => send("/api/night", { action: "clock", running: !running, night: state.night_number, step: state.night_step }));
  return el("button.close.pause", { "aria-label": running ? "Pause the clock" : "Start the clock", onclick }, icon(running ? "pause" : "play"));
}

watch(() => {
  byId("game").disabled = false;
  // The buttons say whose turn it is, and a phone needs the room for the table.
  document.body.classList.toggle("in-play", state.on_night && state.status === "playing" && !state.odds && !state.note);
  drawBar(state);
  drawCameraNotice(state);
  draw(byId("asked"), rebuysAsked(state));
  drawRecent(state);
  drawClosing(state);
  drawControls(state);
  drawFelt(byId("felt"), state, { onSlot: openPicker, onSeat: openSeat });
  drawVerdict(state, { host, more: starters() });
});
for (const id of ["verdict", "felt"]) onResize(byId(id), fitVerdict);
showTournament(clockButton);
giveVoice("host");
byId("game").onclick = openGames;

start();
