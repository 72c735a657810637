// The picture check, and the two things that the camera can put right by itself.

import { send } from "../api.js";
import { byId, draw, el, icon } from "../dom.js";
import { complain } from "../toast.js";
import { busy, slowly } from "./busy.js";

const TOPICS = { cards: "Cards", size: "Size", view: "View", sharpness: "Sharpness", glare: "Glare", exposure: "Light" };
const ICONS = { good: "check", fair: "warning", poor: "cross" };
const METER_MS = 3000;
const FIXED = "The lens did not move. Its focus may be fixed or set by hand, or it found nothing to focus on.";

let checked = false;

/** The first check comes unasked, as soon as there is a picture. */
export function showCheck(inSight) {
  if (inSight && !checked) byId("check").click();
}

async function check() {
  const { advice, spots } = await slowly("/api/camera/check");
  draw(
    byId("advice"),
    advice.map(({ topic, grade, text }) =>
      el(`li.${grade}`, { "data-key": `${topic} ${grade}` }, icon(ICONS[grade]), el("span", {}, el("b", {}, `${TOPICS[topic]}: `), text)),
    ),
  );
  draw(byId("spots"), spots.map(([x, y]) => el("span.spot", { vars: { x, y } })));
}

function offer(id, message, first) {
  byId(id).onclick = () => {
    checked = true;
    busy(message, async () => {
      draw(byId("check-note"), await first());
      await check();
    });
  };
}

offer("check", "Reading the picture…", () => "");

offer("focus", "Focusing…", async () => {
  const { position } = await slowly("/api/camera/focus");
  return position === null ? FIXED : "Focused. The lens goes back there at every start.";
});

offer("meter", "Metering…", async () => {
  await send("/api/camera/meter");
  await new Promise((resolve) => setTimeout(resolve, METER_MS));
  return "Metered. It does so again by itself after each hand.";
});

byId("follow").onclick = () => send("/api/camera/follow").catch(complain);
