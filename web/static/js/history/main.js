// The history: a list of nights, one night, its recap, all hands, or one hand, as the address says.

import { get, upload } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el } from "../dom.js";
import { download, onFile } from "../records.js";
import { start } from "../shell.js";
import { complain, showBusy, clearToast } from "../toast.js";
import { showHand } from "./hand.js";
import { showHands, showNight, showNights } from "./lists.js";
import { showRecap } from "./recap.js";

let visit = 0; // An answer that comes after the address has moved on is dropped.

async function route(event) {
  const place = new URLSearchParams(location.hash.slice(1));
  const [hand, night, recap] = ["hand", "night", "recap"].map((key) => parseInt(place.get(key), 10));
  const [, url, show] = [
    [hand >= 0, `hands/${hand}`, showHand],
    [night >= 0, `nights/${night}`, showNight],
    [recap >= 0, `nights/${recap}/recap`, showRecap],
    [place.has("hands"), "hands", showHands],
    [true, "nights", showNights],
  ].find(([asked]) => asked);
  const mine = ++visit;
  const answer = await get(`/api/history/${url}`).catch((error) => error);
  if (mine !== visit) return;
  const view = el("div.stack");
  byId("view").replaceChildren(view);
  byId("backup").hidden = show !== showNights;
  if (answer instanceof Error) draw(view, el("p.error", { role: "alert" }, answer.message), el("p", {}, el("a", { href: "#" }, "All nights")));
  else show(view, answer, () => route());
  if (event) {
    scrollTo(0, 0);
    view.querySelector("h2")?.focus({ preventScroll: true });
  }
}

async function restore(file) {
  const warning = `Every night, hand, standing and setting here will be replaced by those in ${file.name}. What is here now is set aside in the data folder.`;
  if (!(await ask("Restore this backup?", warning, "Replace everything"))) return;
  showBusy("Restoring…");
  try {
    await upload("/api/backup?replace=everything", file);
    clearToast();
    await route();
    byId("view").prepend(el("p.notice.plain", { role: "status" }, "The backup has been restored."));
  } catch (error) {
    clearToast();
    complain(error);
  }
}

byId("download-backup").onclick = () => download("/api/backup");
onFile(byId("restore-backup"), byId("backup-file"), restore);
addEventListener("hashchange", route);
start();
route();
