// Keeps the state fresh: by stream when there is one to be had, and by polling when there is not.

import { accept } from "./store.js";

const POLL_MS = 2000;
const POLLS_BETWEEN_STREAMS = 5;
const SILENCE_MS = 15000; // The server sends a heartbeat every ten seconds.
const PATIENCE_MS = 5000;

/** `onConnection` hears whether the server is within reach. */
export function follow(onConnection) {
  let stream = null;
  let timer = 0;
  let attempt = 0; // A poll that is still in flight when this moves on is no longer wanted.

  function stop() {
    stream?.close();
    clearTimeout(timer);
    attempt += 1;
  }

  function heard() {
    onConnection(true);
    clearTimeout(timer);
    timer = setTimeout(poll, SILENCE_MS);
  }

  function listen() {
    stop();
    stream = new EventSource("/api/stream");
    stream.onmessage = ({ data }) => {
      // The server ends a good stream now and then, and another can be had at once.
      stream.onerror = () => poll(1);
      heard();
      accept(JSON.parse(data));
    };
    stream.addEventListener("heartbeat", heard);
    stream.onerror = () => poll();
    timer = setTimeout(poll, PATIENCE_MS);
  }

  async function poll(left = POLLS_BETWEEN_STREAMS) {
    stop();
    const mine = attempt;
    const next = await fetchState();
    if (mine !== attempt) return;
    timer = setTimeout(left > 1 ? () => poll(left - 1) : listen, POLL_MS);
    onConnection(Boolean(next));
    if (next) accept(next);
  }

  // A hidden page gives its stream back, and a phone that wakes gets the whole state at once.
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : listen()));
  addEventListener("online", listen);
  addEventListener("offline", () => poll());
  listen();
}

async function fetchState() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch("/api/state", { signal: giveUp.signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
