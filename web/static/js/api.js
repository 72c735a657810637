// Sends the host's changes, one after another, in the order they were tapped.

import { accept } from "./store.js";

const ACTION_MS = 15000;
const PHOTO_MS = 180000;

let pass = null; // The CSRF token, and the run of the server that gave it.
let queue = Promise.resolve();

/**
 * Act on the hand in `seen`, the state that the host was looking at. The promise rejects with words for the host.
 * `fields` may be a function, to be called when the actions before this one are done.
 */
export function act(seen, action, fields = {}) {
  const sent = queue.then(() => {
    const body = { action, hand: seen.hand, ...(typeof fields === "function" ? fields() : fields) };
    return post(seen, "/api/actions", JSON.stringify(body), "application/json", ACTION_MS);
  });
  queue = sent.catch(() => {});
  return sent;
}

export function sendPhoto(seen, file) {
  const query = new URLSearchParams({ hand: seen.hand, name: file.name });
  return post(seen, `/api/photo?${query}`, file, "application/octet-stream", PHOTO_MS);
}

async function post(seen, url, body, type, patience) {
  async function send() {
    if (pass?.run !== seen.run) pass = (await ask("/api/token", {}, ACTION_MS)).answer;
    // Hand numbers start again with the server, so this one may now mean another hand.
    if (pass.run !== seen.run) throw new Error("tableside was restarted, so nothing was changed. Look again.");
    return ask(url, { method: "POST", body, headers: { "Content-Type": type, "X-CSRFToken": pass.token } }, patience);
  }

  let { status, answer } = await send();
  if (status === 403) {
    pass = null;
    ({ status, answer } = await send());
  }
  if (status !== 200) throw new Error(answer.error);
  accept(answer);
}

async function ask(url, options, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    return { status: response.status, answer: await response.json() };
  } catch {
    throw new Error("tableside did not answer. Check the Wi-Fi, and see whether the change was made.");
  } finally {
    clearTimeout(timer);
  }
}
