// Around the table: the game, the street, the camera and earlier hands.

import { miniCard } from "../cards.js";
import { byId, draw, el } from "../dom.js";
import { all, fit, isTooWide } from "../fit.js";
import { notice } from "../shell.js";
import { gameOf } from "../store.js";
import { capital, listed } from "../words.js";
import { handTitle, openNight } from "./facts.js";

const CAMERAS = { none: "No camera", live: "Camera on", recording: "Playback", demo: "Demo" };

export function drawBar(state) {
  const night = openNight(state);
  // The night's pick may already be the next hand's.
  const limit = night && gameOf(state).family !== "open-face" && `${capital(night.game.limit)} · `;
  const terms = night?.game.name === state.game && night.game.stakes && [limit, night.game.stakes];
  draw(byId("game-name"), night && !state.on_night && !state.begun ? night.game.title : gameOf(state).title);
  draw(byId("stakes"), terms);
  draw(byId("progress"), el("span.number", {}, handTitle(state)), camera(state));
  fit([document.querySelector(".bar")], 0.5, isTooWide);
}

export const heldOff = ({ source, camera }) => source === "photo" && camera.kind !== "none";

function camera(state) {
  const { kind, problem } = state.camera;
  const ended = state.recording_ended;
  const [text, look] = problem ? ["Camera lost", "lost"] : ended ? ["Playback ended", "none"] : state.source === "photo" ? ["Photo", "none"] : [CAMERAS[kind], kind];
  return el("span.camera", { "data-look": look }, el("span", {}, text));
}

export function drawCameraNotice(state) {
  const { kind, problem } = state.camera;
  const say = (look, symbol, title, text) => notice(look, symbol, el("b", {}, title), " ", text);
  const unmarked = kind === "live" && state.calibration.marked ? state.calibration.unmarked : [];
  const gravest =
    (problem && say("warn", "warning", "No picture from the camera.", `${problem} Photos and tapped-in cards still work.`)) ||
    (state.recording_ended && say("plain", "camera", "The recording has ended.", "Start tableside again to play it once more.")) ||
    (heldOff(state) && say("plain", "camera", "This hand is from a photo.", "The camera waits until the host goes back to it.")) ||
    (kind === "demo" && say("plain", "camera", "Demo.", "These frames are rendered, not filmed. The real model is reading them now.")) ||
    (unmarked.length > 0 && say("plain", "camera", ["The camera has no seat for ", listed(unmarked), "."], "Mark it on the Camera page."));
  draw(byId("camera-notice"), gravest);
}

export function drawRecent(state) {
  const recent = state.recent.filter((hand) => hand.of_night === state.of_night);
  draw(byId("recent"), recent.length > 0 && el("ol", {}, recent.map(earlier)));
  document.body.classList.toggle("with-recent", recent.length > 0);
  fit(all(byId("recent"), "li"));
}

function earlier({ hand, nth, status, shares, points = {}, reason, board }) {
  const ahead = Object.keys(points).filter((name) => points[name] > 0);
  const winners = status === "final" ? [...Object.keys(shares), ...ahead] : [];
  const why = ahead.length ? ahead.map((name) => `+${points[name]}`).join(", ") + " points" : capital(reason);
  return el(
    "li",
    { "data-key": hand },
    el("span.number", {}, `Hand ${nth}`),
    el("b", {}, winners.length ? [listed(winners), winners.length > 1 && !ahead.length ? " split" : " won"] : "No result"),
    el("span.why", {}, winners.length ? why : board.map(miniCard)),
  );
}
