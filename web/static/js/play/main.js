// A player's view. It acts only for the seat that this phone joined as.

import { byId, draw, el } from "../dom.js";
import { onResize } from "../fit.js";
import { start } from "../shell.js";
import { state, watch, who } from "../store.js";
import { drawClosing } from "../table/closing.js";
import { drawFelt } from "../table/felt.js";
import { drawBar } from "../table/frame.js";
import { openRules } from "../table/rules-card.js";
import { answer } from "../table/taps.js";
import { showTournament } from "../table/tournament.js";
import { drawVerdict, fitVerdict } from "../table/verdict.js";
import { complain } from "../toast.js";
import { mine } from "./mine.js";
import { drawTurn } from "./turn.js";

const BUZZ_MS = [120, 60, 120];
let called = false;

function notJoined() {
  const expired = location.search === "?expired";
  return [
    el("h2", {}, expired ? "That code is not for tonight" : "You have no seat yet"),
    el("p.lead", {}, `Ask the host for your ${expired ? "new " : ""}code, under More and then Invite the players, and scan it. Until then you can watch here.`),
  ];
}

watch(() => {
  const me = who.player;
  // Nobody is hurried whose turn the camera may have missed.
  const myTurn = Boolean(me) && state.mode !== "cards" && !state.turn?.may_have_checked && state.turn?.players.length === 1 && state.turn.players[0] === me;
  // A browser allows a vibration only once the page has been touched.
  if (myTurn && !called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  called = myTurn;
  document.title = myTurn ? "Your turn · tableside" : "Your seat · tableside";
  document.body.classList.toggle("my-turn", myTurn);
  document.body.classList.toggle("in-play", state.on_night && state.status === "playing" && !state.odds && !state.note);

  byId("game").disabled = false;
  drawBar(state);
  draw(byId("mine"), me && state.night ? mine(state, me) : who.known && notJoined());
  drawClosing(state);
  drawTurn(state, me);
  drawFelt(byId("felt"), state, { me });
  drawVerdict(state, { player: { name: me, answer } });
});
for (const id of ["verdict", "felt"]) onResize(byId(id), fitVerdict);
showTournament();
byId("game").onclick = () => openRules(state).catch(complain);

start();
