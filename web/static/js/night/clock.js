// A tournament's countdown, and the chime at each new level. The state has the time only every ten seconds.

import { get } from "../api.js";
import { state, watch } from "../store.js";

const STATE_LAG_MS = 11000;
const NOTES = [659, 784, 1047, 784, 1047];

let audio = null;

export function minutes(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * `show` gets the state's `night.clock` each second, with `left_ms` brought up to date and written out as `text`.
 * With no tournament being played it gets null.
 */
export function watchClock(show) {
  let clock = null;
  let ends = 0;
  let shown = null;

  function tick() {
    const left = clock?.running ? Math.max(0, ends - performance.now()) : clock?.left_ms;
    const now = clock && { ...clock, left_ms: left, text: minutes(left) };
    if (shown !== (shown = JSON.stringify([clock, now?.text]))) show(now);
  }

  async function askExactly() {
    const asked = clock;
    const exact = asked?.running && (await get("/api/night/clock").catch(() => null));
    if (exact && clock === asked && exact.row === asked.row) ends = performance.now() + exact.left_ms;
  }

  function take({ night }) {
    const [was, next] = [clock, night?.closed ? null : (night?.clock ?? null)];
    if (JSON.stringify(was) !== JSON.stringify(next)) {
      clock = next;
      canChime(); // Sound takes a moment to start, so it is readied before it is needed.
      const guess = performance.now() + next?.left_ms;
      const ranOn = was?.running && was.row === next?.row && guess < ends + STATE_LAG_MS;
      ends = ranOn ? Math.min(ends, guess) : guess;
      if (!ranOn) askExactly();
      if (was?.running && next?.row > was.row) chime();
    }
    tick();
  }

  watch(take);
  if (state) take(state);
  setInterval(tick, 200);
  document.addEventListener("visibilitychange", () => document.hidden || askExactly());
}

/** Except as a kiosk, a browser plays nothing until its page has had a tap or a key. */
export function canChime() {
  if (!audio) allowSound();
  return audio?.state === "running";
}

function allowSound() {
  if (!state?.night?.clock) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
  allowSound();
  if (!canChime()) return;
  NOTES.forEach((frequency, n) => {
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    const at = audio.currentTime + 0.3 * n;
    volume.gain.setValueAtTime(0.6, at).exponentialRampToValueAtTime(0.001, at + 1);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 1);
  });
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowSound);
