// Plays the cues, if this is the one screen that the server has picked.

import { get } from "../api.js";
import { draw, el } from "../dom.js";
import { watchClock } from "../night/clock.js";
import { state, watch, who } from "../store.js";
import { clockCue, tableCues } from "./cues.js";
import { allowSound, canSound, localVoice, playTune, say } from "./output.js";

const REMIND_MS = 10000;
const WAKING_MS = 2000;
const QUESTION_MS = 1500; // One that answers itself, as a hand is turned over, is not worth a sound.

let kind = null;

/** A window keeps its name through a reload, so the host's choice of screen lasts too. */
export const screenId = (window.name ||= Math.random().toString(36).slice(2));
const hint = el("div.tap-for-sound");

/** Says that this screen is ready, if it is, and learns which one plays. */
export async function askWhoPlays() {
  const ready = canSound() && !document.hidden;
  const answer = await get(`/api/sound?${new URLSearchParams(ready ? { screen: screenId, kind } : {})}`).catch(() => null);
  const needsTap = answer && !canSound() && answer.level !== "off" && [null, "host"].includes(answer.plays_on);
  draw(hint, needsTap && "Click or press a key for sound");
  return answer;
}

async function announce(cues) {
  const answer = cues.length > 0 && (kind !== "host" || who.host) && canSound() && (await askWhoPlays());
  if (!answer?.yours || answer.level === "off") return;
  for (const { sound, words } of cues) {
    if (answer.level === "alerts" && sound === "winner") continue;
    const lasts = playTune(sound);
    if (answer.level === "voice") setTimeout(say, lasts, words);
  }
}

function followTable() {
  const heard = new Map();
  let quietUntil = Infinity; // What happened while the page was closed or hidden is old news.
  const isFresh = ({ topic, news }) => heard.get(topic) !== news;
  const hear = (cues, quietly) => {
    const fresh = cues.filter(isFresh);
    for (const { topic, news } of fresh) heard.set(topic, news);
    if (!quietly) announce(fresh.filter(({ words }) => words));
  };
  const isQuestion = ({ sound }) => sound === "question";
  const askIfStill = (asked) => hear(tableCues(state).filter(({ topic }) => topic === asked.topic));
  watch(() => {
    const cues = tableCues(state);
    if (performance.now() < quietUntil) hear(cues, true);
    if (quietUntil === Infinity) quietUntil = 0;
    hear(cues.filter((cue) => !isQuestion(cue)));
    for (const cue of cues.filter(isQuestion).filter(isFresh)) setTimeout(askIfStill, QUESTION_MS, cue);
  });
  document.addEventListener("visibilitychange", () => (quietUntil = performance.now() + WAKING_MS));
}

/** `screen` is "tv", "clock" or "host". A host's page is heard only when there is no other. */
export function giveVoice(screen) {
  kind = screen;
  const remind = () => (kind !== "host" || (who.host && canSound())) && askWhoPlays();
  for (const gesture of ["click", "keydown"]) {
    addEventListener(gesture, () => {
      if (canSound()) return;
      allowSound(remind);
      say(""); // iOS speaks later only if it has once been asked to in a tap.
    });
  }
  if (kind !== "host") {
    (document.querySelector(".bar") ?? document.querySelector(".notices")).append(hint);
    allowSound(remind);
  }
  localVoice(); // Some browsers fetch their list when it is first asked for.
  remind();
  setInterval(remind, REMIND_MS);

  followTable();
  let clock = null;
  watchClock((now) => {
    announce([clockCue(clock, now)].filter(Boolean));
    clock = now;
  });
}
