// A tournament's countdown. The state has the time only every ten seconds.

import { get } from "../api.js";
import { state, watch } from "../store.js";

const STATE_LAG_MS = 11000;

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
      const guess = performance.now() + next?.left_ms;
      const ranOn = was?.running && was.row === next?.row && guess < ends + STATE_LAG_MS;
      ends = ranOn ? Math.min(ends, guess) : guess;
      if (!ranOn) askExactly();
    }
    tick();
  }

  watch(take);
  if (state) take(state);
  setInterval(tick, 200);
  document.addEventListener("visibilitychange", () => document.hidden || askExactly());
}
