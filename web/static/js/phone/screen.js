// What the camera phone shows: help with aiming, a trouble, or in play next to nothing.

import { miniCard } from "../cards.js";
import { byId, draw, el } from "../dom.js";

const LOOK_MS = 20000;
const IN_PLAY = { word: "On", text: "The camera is following play.", is_good: true };
const AIMING = { word: "Aim", text: "Point the phone at the table, and hold it still." };

let trouble = null;
let aim = null; // While the camera is being set up.
let choice = null; // Whether the person asked for light or dark, if either.
let timer = 0;
let lock = null;

export function showTrouble(word, text) {
  trouble = { word, text };
  show();
}

export function showWorking(isAiming) {
  if (isAiming !== Boolean(aim)) [aim, choice] = [isAiming ? AIMING : null, null];
  trouble = null;
  show();
}

export function showAim(answer = AIMING) {
  aim &&= answer;
  show();
}

export function showLenses(lens) {
  const select = byId("lens");
  draw(select, lens.choices.map(({ deviceId, label }) => el("option", { value: deviceId }, label)));
  Object.assign(select, { value: lens.id, hidden: lens.choices.length < 2, onchange: () => lens.choose(select.value) });
}

/** The browser lets the lock go whenever the page is hidden, and Safari may give it only after a tap. */
export async function keepAwake() {
  if (lock && !lock.released) return;
  if ("wakeLock" in navigator) lock = await navigator.wakeLock.request("screen").catch(() => null);
  byId("awake").hidden = Boolean(lock);
}

function show() {
  const { word, text, cards = [], is_good: isGood = false } = trouble ?? aim ?? IN_PLAY;
  draw(byId("word"), word);
  byId("word").classList.toggle("good", isGood);
  draw(byId("text"), text);
  draw(byId("read"), cards.map(miniCard));
  byId("tools").hidden = Boolean(trouble);
  // The picture can show a hole card to whoever sits behind the phone, so in play a trouble does not uncover it.
  byId("picture").classList.toggle("covered", !aim && choice !== "light");
  byId("dimmed").hidden = Boolean(trouble) || (choice ? choice === "light" : Boolean(aim));
}

function choose(next) {
  clearTimeout(timer);
  if (next === "light") timer = setTimeout(() => choose(null), LOOK_MS);
  choice = next;
  show();
}

byId("dim").onclick = () => choose("dark");
byId("dimmed").onclick = () => choose("light");
addEventListener("click", keepAwake);
