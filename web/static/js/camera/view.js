// The live picture. It is fetched only while it is on show, and it hides itself when a hand begins.

import { byId, draw } from "../dom.js";

const GAP_MS = 400;
const RETRY_MS = 1500;
const [stage, image] = [byId("stage"), byId("live")];

let hand = null; // The last one that was seen in play.
let choice = null; // What the host last asked for, if anything, since then.
let inPlay = false;
let working = false;
let failed = false;
let timer = null;
let onSight = () => {};

const wanted = () => working && (choice ?? !inPlay);

/** `tell` hears whether the picture is in sight. */
export function showView(state, hasCamera, tell) {
  inPlay = state.begun && !state.over;
  if (inPlay && hand !== state.hand) [hand, choice] = [state.hand, null];
  [working, onSight] = [hasCamera, tell];
  update();
}

function update() {
  if (!wanted() || document.hidden) {
    clearTimeout(timer);
    image.removeAttribute("src");
    stage.hidden = true;
  } else if (!image.hasAttribute("src")) fetchPicture();
  byId("cover").hidden = !stage.hidden;
  const waiting = failed ? "The camera is giving no pictures." : "Waiting for the camera…";
  draw(byId("cover-text"), wanted() ? waiting : inPlay ? "Hidden while a hand is in play." : "Hidden.");
  draw(byId("reveal"), wanted() ? "Hide" : "Show");
  onSight(!stage.hidden);
}

function fetchPicture() {
  image.src = `/api/camera/picture?at=${Date.now()}`;
}

image.onload = image.onerror = ({ type }) => {
  failed = type === "error";
  stage.hidden = failed;
  if (!failed) stage.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
  clearTimeout(timer);
  timer = setTimeout(fetchPicture, failed ? RETRY_MS : GAP_MS);
  update();
};

byId("reveal").onclick = () => {
  choice = !wanted();
  update();
};

document.addEventListener("visibilitychange", update);
