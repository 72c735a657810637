// What the room should hear of the state. A cue is heard when there is `news` of its `topic`.

import { spoken } from "../cards.js";
import { alertTitle, seatOf, standingAlerts } from "../table/facts.js";

const LAST_MINUTE_MS = 60000;

const and = (names) => new Intl.ListFormat("en-GB").format(names);

/** A voice would read "Kd" as letters. "As" is also a word, so only the cards that are asked about are taken. */
const inWords = (text, codes) => text.replace(/\b[2-9TJQKA][cdhs]\b/g, (code) => (codes.includes(code) ? spoken(code) : code));

export function tableCues(state) {
  const cue = (sound, words, topic = words, news = "") => words && { sound, words, topic: `${state.hand} ${topic}`, news };
  const [question] = state.status === "asking" ? state.questions : [];
  const champions = state.night?.tournament?.over && state.night.players.filter(({ place }) => place === 1).map(({ name }) => name);
  const result = state.status === "final" && winners(state);
  return [
    // A card that is shown afterwards changes the words, but not who won.
    result && cue("winner", result, "result", JSON.stringify([state.pots.map(({ shares }) => shares), state.points])),
    ...standingAlerts(state).map(({ kind, message }) => cue("error", alertTitle(kind), message)),
    state.status === "void" && state.alerts.some(({ kind }) => kind === "duplicate-card") && cue("error", "Duplicate card"),
    state.status === "asking" && cue("question", question ? inWords(question.text, question.choices) : state.note),
    // An amount, or taps that are behind, can wait until somebody looks.
    ...state.prompts.filter(({ kind }) => !["amount", "premature-card"].includes(kind)).map(({ text }) => cue("question", text)),
    { sound: "question", words: state.camera.problem && "No picture from the camera", topic: "camera", news: Boolean(state.camera.problem) },
    champions && { sound: "winner", words: `${and(champions)} wins the tournament`, topic: `night ${state.night_number}`, news: String(champions) },
  ].filter(Boolean);
}

function winners(state) {
  if (state.points) {
    const best = Math.max(...Object.values(state.points));
    const names = Object.keys(state.points).filter((name) => state.points[name] === best);
    return best ? `${and(names)} ${names.length > 1 ? "each win" : "wins"} ${best} point${best > 1 ? "s" : ""}` : "All square";
  }
  const takers = (pot) => Object.keys(pot.shares);
  const [main, ...sides] = state.pots;
  const names = takers(main);
  const [{ half, board } = {}] = main.awards;
  const made = names.length === 1 && main.claimants.length > 1 && seatOf(state, names[0])?.made_by_board[board]?.[half]?.name;
  const first = names.length > 1 ? `${and(names)} split the pot` : main.awards.length > 1 ? `${names[0]} scoops` : `${names[0]} wins${made ? `, ${made}` : ""}`;
  const others = [...new Set(sides.flatMap(takers))].filter((name) => !names.includes(name));
  return others.length ? `${first}. Side pot${sides.length > 1 ? "s" : ""} to ${and(others)}` : first;
}

/** `was` and `now` are from `watchClock`. */
export function clockCue(was, now) {
  if (!was || !now) return null;
  const { number, small_blind: small, big_blind: big, ante } = now.level;
  if (was.running && now.row > was.row) return { sound: "level", words: number ? `Blinds are ${small}, ${big}${ante === "0" ? "" : `, ante ${ante}`}` : "Time for a break" };
  const last = now.running && now.row === was.row && was.left_ms > LAST_MINUTE_MS && now.left_ms <= LAST_MINUTE_MS;
  return last && now.next ? { sound: "minute", words: `One minute left in the ${number ? "level" : "break"}` } : null;
}
