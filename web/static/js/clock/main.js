// The tournament's clock, alone on a screen. A tap fills the screen with it.

import { byId } from "../dom.js";
import { onResize } from "../fit.js";
import { watchClock } from "../night/clock.js";
import { start } from "../shell.js";
import { giveVoice } from "../sound/announcer.js";
import { state, watch } from "../store.js";
import { drawFace } from "../table/clock-face.js";
import { drawClosing } from "../table/closing.js";

let clock = null;

function render() {
  if (!state) return;
  const running = state.night?.tournament?.over ? null : clock;
  drawClosing(state, Boolean(state.night?.tournament?.over));
  byId("idle").hidden = Boolean(running) || byId("closing").hasChildNodes();
  drawFace(byId("face"), state.night, running);
}

watchClock((now) => {
  clock = now;
  render();
});
watch(render);
onResize(document.body, render);
addEventListener("click", () => document.documentElement.requestFullscreen?.().catch(() => {}));
giveVoice("clock");
start();
