// Around the table: the game, the street, the camera, earlier hands and the host's buttons.

import { miniCard } from "./cards.js";
import { byId, draw, el, icon } from "./dom.js";
import { gameOf, shownSeats } from "./store.js";
import { capital, listed } from "./words.js";

const STREETS = ["pre-flop", "flop", "turn", "river", "showdown"];
const CAMERAS = { none: "No camera", live: "Camera on", recording: "Recording", demo: "Demo" };

export function drawFrame(state) {
  const game = gameOf(state);
  draw(byId("game-name"), game.title);
  byId("game").disabled = false;
  draw(byId("progress"), el("span.number", {}, `Hand ${state.hand}`), streets(state), camera(state));
  draw(byId("camera-notice"), cameraNotice(state));
  draw(byId("recent"), state.recent.length > 0 && el("ol", {}, state.recent.map(earlier)));

  document.querySelector(".dock").inert = false;
  byId("undo").disabled = !state.can_undo;
  byId("add").disabled = shownSeats(state).length >= game.most_players;
  draw(byId("next").querySelector("span"), heldOff(state) ? "Back to the camera" : "Next hand");
}

const heldOff = ({ source, camera }) => source === "photo" && camera.kind !== "none";

function streets({ street }) {
  const step = (name, n) =>
    el("li", { "aria-current": name === street && "step", classes: { past: n < STREETS.indexOf(street) } }, capital(name));
  return el("ol.streets", { "aria-label": "Street" }, STREETS.map(step));
}

function camera(state) {
  const { kind, problem } = state.camera;
  const [text, look] = problem ? ["Camera lost", "lost"] : state.source === "photo" ? ["Photo", "none"] : [CAMERAS[kind], kind];
  return el("span.camera", { "data-look": look }, text);
}

function cameraNotice(state) {
  const { kind, problem } = state.camera;
  const notice = (look, symbol, title, text) => el(`p.notice.${look}`, {}, icon(symbol), el("span", {}, el("b", {}, title), " ", text));
  if (problem) return notice("warn", "warning", "No picture from the camera.", `${problem} Photos and tapped-in cards still work.`);
  if (heldOff(state)) return notice("plain", "camera", "This hand is from a photo.", "The camera waits until you go back to it.");
  return kind === "demo" && notice("plain", "camera", "Demo.", "These frames are rendered, not filmed. The real model is reading them now.");
}

function earlier({ hand, status, shares, reason, board }) {
  const winners = status === "final" ? Object.keys(shares) : [];
  return el(
    "li",
    { "data-key": hand },
    el("span.number", {}, `Hand ${hand}`),
    el("b", {}, winners.length ? [listed(winners), winners.length > 1 ? " split" : " won"] : "No result"),
    el("span.why", {}, winners.length ? capital(reason) : board.map(miniCard)),
  );
}
