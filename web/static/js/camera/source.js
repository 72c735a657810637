// Choosing the camera: a phone, by its code, or a webcam.

import { get, send } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el } from "../dom.js";
import { sheet } from "../sheet.js";
import { state } from "../store.js";
import { complain } from "../toast.js";

const PATH = "/api/camera/source";
const UNREACHABLE =
  "No other device can reach this machine. Put it on the Wi-Fi, and start tableside without --host 127.0.0.1.";
const FOR_THE_PI = "Or switch the Pi off, and fit a camera module's ribbon. If it is not found, run “tableside doctor” on the Pi.";
const pairing = sheet("pair");

let found = { webcams: [], webcam: null, is_pi: false };
let loadedFor = null;
let sawCode = false;

export function showSource({ run, camera, calibration }) {
  if (loadedFor !== (loadedFor = `${run} ${camera.kind} ${camera.problem} ${calibration.phone_paired}`)) load();
  if (sawCode && !calibration.phone_code_open) pairing.dialog.close();
  sawCode = calibration.phone_code_open;
  if (location.hash === "#phone") {
    history.replaceState(null, "", location.pathname);
    usePhone();
  }
  show();
}

async function load() {
  found = await get(PATH).catch(() => found);
  show();
}

function show() {
  const { kind } = state.camera;
  const isPaired = state.calibration.phone_paired;
  const button = (look, text, onclick) => el(`button.button${look}`, { "data-key": text, onclick }, text);
  const inUse = found.webcams.find(({ webcam }) => webcam === found.webcam);
  const offer = "Any phone can be the camera, with no app. A USB webcam works too.";
  byId("source").hidden = kind === "recording" || kind === "demo";
  draw(byId("source-text"), isPaired ? "A phone is the camera." : inUse ? `${inUse.name} is the camera.` : offer);
  draw(
    byId("source-buttons"),
    button(kind === "none" ? ".primary" : "", isPaired ? "Use another phone" : "Use a phone", usePhone),
    found.webcams.map(({ webcam, name }) => webcam !== found.webcam && button("", `Use ${name}`, () => pick(webcam))),
    isPaired && button("", "Unpair the phone", () => pick(null)),
    found.webcam && button("", "Stop using the webcam", () => pick(null)),
  );
  draw(byId("source-hint"), found.is_pi && kind === "none" && FOR_THE_PI);
}

async function pick(webcam) {
  const text = "It stops being the camera, and needs a new code to be it again.";
  if (state.calibration.phone_paired && !(await ask("Unpair the phone?", text, "Unpair"))) return;
  await send(PATH, { webcam }).then(load, complain);
}

function usePhone() {
  byId("pair-warning").hidden = byId("pair-next").hidden = false;
  byId("pair-code").hidden = true;
  pairing.open();
}

async function showCode() {
  const { path, port, url, qr, minutes } = await send("/api/camera/phone");
  draw(
    byId("pair-code"),
    url ? el("img", { src: qr, alt: "The code for the phone to scan", "data-url": url }) : el("p.error", {}, UNREACHABLE),
    url && el("p", {}, `Scan it with the phone's camera. It works once, for ${minutes} minutes.`),
    url && el("p.hint", {}, "If nothing opens, check that the phone is on this Wi-Fi, and that this machine's firewall lets Python in."),
    el("p", {}, el("a", { href: url ?? `https://${location.hostname}:${port}${path}`, target: "_blank" }, "Use this device as the camera")),
  );
  byId("pair-warning").hidden = byId("pair-next").hidden = true;
  byId("pair-code").hidden = false;
}

byId("pair-next").onclick = () => showCode().catch(pairing.refuse);
