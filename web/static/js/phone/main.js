// A phone as the camera. It sends one frame at a time, for ever, and mends whatever stops it.

import { byId } from "../dom.js";
import { Frames } from "./frames.js";
import { Lens } from "./lens.js";
import { keepAwake, showAim, showLenses, showTrouble, showWorking } from "./screen.js";
import { askForAim, isPaired, pair, Refusal, report, sendFrame } from "./server.js";

const [GAP_MS, RETRY_MS, AIM_MS] = [150, 1000, 1000];
const [FRAME_MS, FIRST_FRAME_MS] = [3000, 10000];
const NOT_PAIRED = "Scan the code under Use a phone, on the host's Camera page.";
const CAMERA_ERRORS = {
  NotAllowedError: "Allow this page to use the camera, in the browser's settings for it.",
  NotFoundError: "This device has no camera.",
};

const video = byId("picture");
const { mostPixels, mostBytes } = byId("phone").dataset;
const lens = new Lens(video);
const frames = new Frames(video, { pixels: Number(mostPixels), bytes: Number(mostBytes) });
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let shape = null;
let aimIsStale = true;
let isAsking = false;

async function step() {
  const wasOpen = lens.isOpen;
  if (!wasOpen) {
    await lens.open();
    showLenses(lens);
    keepAwake();
  }
  const isLive = await lens.nextFrame(wasOpen ? FRAME_MS : FIRST_FRAME_MS);
  if (document.hidden) return;
  if (!isLive) throw new Error();
  if ((shape ?? lens.shape) !== (shape = lens.shape)) {
    frames.forget();
    await report("turned");
  }
  const jpeg = await frames.next();
  if (document.hidden) return;
  const { has_picture: hasPicture, aiming } = await sendFrame(jpeg);
  if (!hasPicture) frames.forget();
  showWorking(aiming);
  aimIsStale ||= Boolean(jpeg) || !aiming;
  if (aiming && aimIsStale && !isAsking) aim();
}

/** Beside the frames, since reading a whole picture takes a Pi some seconds. */
async function aim() {
  [isAsking, aimIsStale] = [true, false];
  const answer = await askForAim().catch(() => void (aimIsStale = true));
  showAim(answer);
  await pause(AIM_MS);
  isAsking = false;
}

/** False when the phone is no longer the camera. */
async function mend(error) {
  frames.forget();
  if (error instanceof Refusal) showTrouble(error.status === 401 ? "Not paired" : "Not sending", error.message);
  else {
    showTrouble("No camera", CAMERA_ERRORS[error.name] ?? "A call or another app may have it. This page keeps trying.");
    lens.close();
    report("interrupted").catch(() => {});
  }
  await pause(RETRY_MS);
  return error.status !== 401;
}

async function start() {
  if (!isSecureContext) return showTrouble("Not here", NOT_PAIRED);
  if (!video.requestVideoFrameCallback) return showTrouble("Too old", "A camera phone needs iOS 15.4 or later, or Chrome.");
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  // A phone that is paired already may have opened its old link again.
  const refusal = code && (await pair(code).catch((error) => error));
  if (!isPaired()) return showTrouble("Not paired", refusal?.message ?? NOT_PAIRED);
  showTrouble("Starting", "Allow the camera, if the browser asks.");
  for (let isCamera = true; isCamera; ) {
    const gap = pause(GAP_MS);
    if (!document.hidden) await step().catch(async (error) => (isCamera = await mend(error)));
    await gap;
  }
  lens.close();
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return keepAwake();
  frames.forget();
  if (lens.isOpen) report("hidden").catch(() => {});
  lens.close();
});
// A second code, scanned into the same tab.
addEventListener("hashchange", () => location.reload());

start();
