// The TV view, for the room. It has no controls, and never scrolls.

import { get } from "../api.js";
import { byId, el } from "../dom.js";
import { canChime } from "../night/clock.js";
import { start } from "../shell.js";
import { state, watch } from "../store.js";
import { drawClosing } from "../table/closing.js";
import { drawFelt } from "../table/felt.js";
import { drawBar, drawCameraNotice, drawRecent } from "../table/frame.js";
import { fetchRules, inShort } from "../table/rules-card.js";
import { showTournament } from "../table/tournament.js";
import { drawVerdict, fit } from "../table/verdict.js";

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

const rules = fetched(() => fetchRules(state.game));
const address = fetched(() => get("/api/address"));

/** House rules and the Pi's address can both change between hands. */
function reading() {
  const hand = `${state.run} ${state.hand}`;
  const [card, { qr, url } = {}] = [rules(`${hand} ${state.game}`), address(hand)];
  const playing = state.status === "playing" && !state.odds;
  return [
    playing && !state.begun && qr && el("div.watch.spare", {}, el("img.qr", { src: qr, alt: "The code that opens this table" }), el("p", {}, el("b", {}, "Watch on your phone"), url.replace(/^http:..|.$/g, ""))),
    playing && card?.game === state.game && el("section.in-short.spare", { "aria-label": "Rules" }, el("h3", {}, card.title), inShort(state, card).map((line) => el("p", {}, line))),
  ];
}

function render() {
  drawBar(state);
  drawCameraNotice(state);
  drawRecent(state);
  drawClosing(state);
  drawFelt(byId("felt"), state);
  drawVerdict(state, { more: reading() });
  fit(byId("closing"));
}

watch(render);
showTournament(() => !canChime() && el("p.mute", {}, "Click or press a key for the chime"));
new ResizeObserver(() => requestAnimationFrame(() => state && render())).observe(document.body);

start();
