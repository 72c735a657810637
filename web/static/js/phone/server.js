// The three things that the camera phone may ask of tableside.

const KEY = "tableside-camera";
const [PATIENCE_MS, TO_READ_MS] = [10000, 60000];

let battery = null;
if ("getBattery" in navigator) navigator.getBattery().then((found) => (battery = found));

/** It has the server's `status`, unless there was no answer. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const isPaired = () => localStorage.getItem(KEY) !== null;

export async function pair(code) {
  localStorage.setItem(KEY, (await post("pair", JSON.stringify({ code }))).key);
}

/** With no JPEG, it says that the last one still holds. */
export function sendFrame(jpeg) {
  return post(battery && !battery.charging ? `frame?battery=${Math.round(100 * battery.level)}` : "frame", jpeg);
}

/** It outlasts the page, since a phone that locks stops its scripts at once. */
export const report = (trouble) => post(`frame?trouble=${trouble}`, null, { keepalive: true });

export const askForAim = () => post("aim", null, {}, TO_READ_MS);

async function post(route, body, options = {}, patience = PATIENCE_MS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const headers = { Authorization: `Bearer ${localStorage.getItem(KEY)}` };
  try {
    const response = await fetch(`/api/phone/${route}`, { method: "POST", body, headers, signal: giveUp.signal, ...options });
    const answer = await response.json();
    if (response.ok) return answer;
    throw new Refusal(answer.error, response.status);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("tableside does not answer. Check the Wi-Fi. This page keeps trying.");
  } finally {
    clearTimeout(timer);
  }
}
