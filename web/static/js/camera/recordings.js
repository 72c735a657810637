// The recording switch, and the recordings that are kept.

import { get, send } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el } from "../dom.js";
import { complain } from "../toast.js";

const PATH = "/api/camera/recordings";
const REFRESH_MS = 5000;
const WARNING =
  "Frames may show hole cards, even ones that were only peeked at or folded, and they are kept on the disk until you " +
  "delete them. Ask the table first.";

let recording = null;

const size = (bytes) => (bytes >= 1e9 ? `${+(bytes / 1e9).toFixed(1)}\u00a0GB` : `${Math.ceil(bytes / 1e6)}\u00a0MB`);
const lasting = (seconds) => (seconds < 90 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`);
const titled = (name) => name.replace(/^0*(\d+)-(\d+-\d\d-\d\d)-(\d\d)(\d\d)$/, "No. $1, $2 $3:$4");

export function showRecordings({ calibration }, hasCamera) {
  if (recording !== (recording = calibration.recording)) refresh().catch(complain);
  draw(byId("record"), recording ? "Stop recording" : "Start recording");
  byId("record").classList.toggle("danger", recording);
  byId("record").disabled = !recording && !hasCamera;
}

const refresh = () => get(PATH).then(show);

function show({ recordings, most_bytes: most, stopped }) {
  const used = recordings.reduce((sum, { bytes }) => sum + bytes, 0);
  draw(byId("record-stopped"), stopped);
  draw(byId("record-room"), `${size(used)} used. It stops at ${size(most)}.`);
  draw(byId("takes"), recordings.map(take));
}

function take({ name, bytes, seconds }) {
  const title = titled(name);
  const remove = async () => {
    if (await ask("Delete this recording?", `${title} will be gone for good.`, "Delete")) {
      send(`${PATH}/delete`, { name }).then(show, complain);
    }
  };
  return el(
    "li",
    { "data-key": name },
    el("p", {}, title, el("span.hint", {}, `${lasting(seconds)}, ${size(bytes)}`)),
    el("a.button.slim", { href: `${PATH}/${encodeURIComponent(name)}`, download: true, "aria-label": `Download ${title}` }, "Download"),
    el("button.button.slim.danger", { onclick: remove, "aria-label": `Delete ${title}` }, "Delete"),
  );
}

byId("record").onclick = async () => {
  const on = !recording;
  if (on && !(await ask("Record play?", WARNING, "Record"))) return;
  send("/api/camera/recording", { on }).catch(complain);
};

// A lost connection has its own notice.
setInterval(() => recording && !document.hidden && !byId("setup").hidden && refresh().catch(() => {}), REFRESH_MS);
