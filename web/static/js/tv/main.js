// The TV view, for the room. It has no controls, and never scrolls.

import { get } from "../api.js";
import { byId, el } from "../dom.js";
import { onResize } from "../fit.js";
import { watchClock } from "../night/clock.js";
import { start } from "../shell.js";
import { giveVoice } from "../sound/announcer.js";
import { lookUp, state, watch } from "../store.js";
import { drawFace } from "../table/clock-face.js";
import { drawClosing } from "../table/closing.js";
import { newSeats } from "../table/deal.js";
import { openNight } from "../table/facts.js";
import { drawFelt, fitFelt } from "../table/felt.js";
import { drawBar, drawCameraNotice, drawRecent } from "../table/frame.js";
import { fetchRules, inShort } from "../table/rules-card.js";
import { hasTwoTables, tableList } from "../table/tables.js";
import { showTournament } from "../table/tournament.js";
import { drawVerdict } from "../table/verdict.js";
import { drawHighlights } from "./highlights.js";

const HANDS_EXPLAINED = 2;

/** Gives what `load` fetched for this key, or the one before until it has come. One that fails is tried again at the next push. */
function fetched(load) {
  let latest = {};
  return (key) => {
    if (latest.key !== key) {
      const mine = (latest = { key, value: latest.value });
      load().then(
        (value) => ((mine.value = value), render()),
        () => (mine.key = null),
      );
    }
    return latest.value;
  };
}

/** Until the night's game can be dealt, the hand on show is still the last game's. */
const game = () => (openNight(state) && !state.on_night && !state.begun ? state.night.game.name : state.game);
const rules = fetched(() => fetchRules(game()));
const address = fetched(() => get("/api/address"));

/** House rules and the Pi's address can both change between hands. */
function reading() {
  const hand = `${state.run} ${state.hand}`;
  const [card, { qr, url } = {}] = [rules(`${hand} ${game()}`), address(hand)];
  const playing = state.status === "playing" && !state.odds;
  const seats = state.new_seats && (state.over || !state.begun) && newSeats(state);
  const second = !seats && hasTwoTables(state.night) && tableList(state.night, "second");
  if (second && !playing) second.classList.add("spare");
  const earlier = (lookUp(state.played, game()) ?? 0) - Number(state.on_night && state.begun);
  return [
    seats,
    second,
    playing && !state.begun && qr && el("div.watch.spare", {}, el("img.qr", { src: qr, alt: "The code that opens this table" }), el("p", {}, el("b", {}, "Watch on your phone"), url.replace(/^http:..|.$/g, ""))),
    playing && earlier < HANDS_EXPLAINED && card?.game === game() && el("section.in-short.spare", { "aria-label": "Rules" }, el("h3", {}, card.title), inShort({ ...state, game: game() }, card).map((line) => el("p", {}, line))),
  ];
}

let clock = null;

/** A break takes the whole screen, once the hand is over. */
function drawBreak() {
  if (!state) return;
  const resting = Boolean(clock) && !clock.level.number && !state.night?.in_hand && state.night?.tournament?.over === false;
  const changed = resting !== document.body.classList.contains("on-break");
  document.body.classList.toggle("on-break", resting);
  drawFace(byId("face"), state.night, resting ? clock : null);
  if (changed) render();
}

let allInHand = null;

/** The odds are gone for a moment after each card, and the hands stay large meanwhile. */
function isAllIn() {
  allInHand = state.odds || (allInHand === state.hand && state.all_in && state.status === "playing") ? state.hand : null;
  return allInHand !== null;
}

function render() {
  if (!state) return;
  drawBreak();
  drawBar(state);
  drawCameraNotice(state);
  drawRecent(state);
  drawClosing(state);
  drawHighlights(byId("highlights"), state);
  drawFelt(byId("felt"), state, { allIn: isAllIn() });
  drawVerdict(state, { more: reading() });
}

watchClock((now) => {
  clock = now;
  drawBreak();
});
watch(render);
showTournament();
giveVoice("tv");
onResize(document.body, render);
onResize(byId("felt"), () => fitFelt(byId("felt")));

start();
