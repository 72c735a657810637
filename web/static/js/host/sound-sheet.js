// How much the room hears, and from which screen.

import { send } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { sheet } from "../sheet.js";
import { askWhoPlays, screenId } from "../sound/announcer.js";
import { localVoice } from "../sound/output.js";

const LEVELS = { voice: "Sounds and voice", sounds: "Sounds only", alerts: "Only errors, questions and the clock", off: "Off" };
const SCREENS = { tv: "It plays on the TV.", clock: "It plays on the clock's screen.", host: "It plays on another of the host's devices." };

export async function openSound() {
  const { open, refuse } = sheet("sound-sheet");
  const show = async () => {
    const { level, plays_on: playsOn, yours, chosen } = (await askWhoPlays()) ?? {};
    const choice = (label, pressed, change) => el("button.button", { "aria-pressed": String(Boolean(pressed)), onclick: () => send("/api/sound", change).then(show, refuse) }, label);
    const here = `It plays on this device${localVoice() ? "" : ", whose browser has no voice of its own"}.`;
    draw(byId("sound-levels"), Object.entries(LEVELS).map(([name, label]) => choice(label, name === level, { level: name })));
    draw(
      byId("sound-screen"),
      el("p.hint", { role: "status" }, yours ? here : (SCREENS[playsOn] ?? "No screen can play it yet. Click the TV's page once.")),
      choice("Play it on this device", chosen, { screen: chosen ? null : screenId }),
    );
  };
  await show();
  open();
}
