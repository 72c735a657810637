// What every page does: follow the state, learn who is looking, and show the faults that everyone should know of.

import { identify, NO_ANSWER } from "./api.js";
import { byId, draw, el, icon } from "./dom.js";
import { follow } from "./live.js";
import { watch } from "./store.js";

const BUMPED = "The camera has been moved, so it will ask whose hand is whose. The host can put that right on the Camera page.";

export const notice = (look, symbol, ...text) => el(`p.notice.${look}`, {}, icon(symbol), el("span", {}, ...text));

/** Call it once, after the page's own `watch`es. */
export function start() {
  let known = null;
  watch(({ storage, panel, notice: said, calibration, run, night_number: night }) => {
    draw(
      byId("faults"),
      storage.problem && notice(storage.saved ? "warn" : "bad", "warning", storage.problem),
      panel.problem && notice("warn", "warning", panel.problem),
      said && notice("plain", "warning", said),
      calibration.recording && notice("warn", "camera", "The camera is recording. Hole cards may be in the pictures."),
      calibration.bumped && notice("warn", "camera", BUMPED),
      calibration.notices?.map((text) => notice("plain", "camera", text)),
    );
    // A phone's seat lasts for one night.
    if (known !== (known = `${run} ${night}`)) identify().catch(() => (known = null));
  });
  follow((connected) => {
    // It would be a second, stale story beside the page that has just come up to date.
    if (connected && !byId("offline").hidden) {
      for (const said of document.querySelectorAll(".toast .bad")) if (said.textContent.startsWith(NO_ANSWER)) said.remove();
      for (const said of document.querySelectorAll(".error")) if (said.textContent.startsWith(NO_ANSWER)) said.textContent = "";
    }
    byId("offline").hidden = connected;
    document.body.classList.toggle("offline", !connected);
  });
}
