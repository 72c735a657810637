// Sends changes, one after another, in the order they were tapped, and knows who this browser is.

import { ask } from "./ask.js";
import { byId, draw, el, icon } from "./dom.js";
import { sheet } from "./sheet.js";
import { accept, setWho, watch, who } from "./store.js";

export const NO_ANSWER = "tableside did not answer.";
const ACTION_MS = 15000;
const UPLOAD_MS = 180000;
const TOLD_MS = 8000;

let token = null;
let queue = Promise.resolve();
let names = null;

// A phone stays its player's under a new name.
watch(({ players }) => {
  if (names !== (names = JSON.stringify(players)) && who.player) identify().catch(() => (names = null));
});

/** Thrown when the person backed out of a question, so there is nothing to tell them. */
const cancelled = () => Object.assign(new Error(""), { cancelled: true });

/**
 * Act on the hand in `seen`, the state that the person was looking at.
 * `fields` may be a function, to be called when the actions before this one are done.
 */
export function act(seen, action, fields = {}) {
  return send("/api/actions", () => ({ action, hand: seen.hand, ...(typeof fields === "function" ? fields() : fields) }));
}

/**
 * POST JSON. Gives the answer, or rejects with words for people. It asks for the PIN if that is needed,
 * and offers the host to let a broken rule stand.
 */
export function send(url, body = {}) {
  const sent = queue.then(async () => {
    const fields = typeof body === "function" ? body() : body;
    const post = (more) => request(url, JSON.stringify({ ...fields, ...more }), "application/json", ACTION_MS);
    try {
      return await post();
    } catch (error) {
      if (!error.may_stand || !who.host || fields.action === "press") throw error;
      if (!(await ask("Against the rules", error.message, "Let it stand"))) throw cancelled();
      return post({ let_stand: true });
    }
  });
  queue = sent.catch(() => {});
  return sent;
}

/** POST a file as the whole body. */
export const upload = (url, file) => request(url, file, "application/octet-stream", UPLOAD_MS);

export const sendPhoto = (seen, file) => upload(`/api/photo?${new URLSearchParams({ hand: seen.hand, name: file.name })}`, file);

/** GET JSON. */
export const get = (url) => request(url, undefined, null, UPLOAD_MS);

export async function identify() {
  took((await fetched("/api/token", {}, ACTION_MS)).answer);
}

export async function signOut() {
  took(await send("/api/sign-out"));
}

/** Asks for the PIN, and says whether it was given. */
export function signIn() {
  const { dialog, open, submit } = sheet("sign-in");
  const form = dialog.querySelector("form");
  form.reset();
  form.onsubmit = (event) => {
    event.preventDefault();
    const body = JSON.stringify({ pin: form.pin.value });
    submit(async () => took(await request("/api/sign-in", body, "application/json", ACTION_MS))).then(() => form.pin.select());
  };
  open();
  return new Promise((resolve) => byId("sign-in").addEventListener("close", () => resolve(who.host), { once: true }));
}

function took(answer) {
  token = answer.token ?? token;
  setWho({ host: Boolean(answer.host), player: answer.player ?? null });
}

async function request(url, body, type, patience) {
  async function attempt() {
    if (body === undefined) return fetched(url, {}, patience);
    if (!token) await identify();
    return fetched(url, { method: "POST", body, headers: { "Content-Type": type, "X-CSRFToken": token } }, patience);
  }

  let { status, answer } = await attempt();
  if (answer.token === false) {
    token = null;
    ({ status, answer } = await attempt());
  }
  if (status === 401) {
    await identify();
    if (!(await signIn())) throw cancelled();
    ({ status, answer } = await attempt());
  }
  if (answer.done === true) return tell(answer);
  if (status >= 300) throw Object.assign(new Error(answer.error), answer);
  if (answer.version && answer.run) accept(answer);
  return answer;
}

/** The first tap went through, and only its answer was lost. */
function tell(answer) {
  const note = el("p", { "data-key": "done" }, icon("check"), el("span", {}, answer.error));
  draw(byId("toast"), note);
  setTimeout(() => note.remove(), TOLD_MS);
  return answer;
}

async function fetched(url, options, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    return { status: response.status, answer: await response.json() };
  } catch {
    throw new Error(`${NO_ANSWER} Check the Wi-Fi, and see whether the change was made.`);
  } finally {
    clearTimeout(timer);
  }
}
