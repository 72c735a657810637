// The tunes and the voice. The tunes are made here, so there is no file to load.

/** Each has its wave, the seconds between notes, and the notes in hertz. */
const TUNES = {
  winner: ["triangle", 0.11, [523, 659, 784, 1047]],
  error: ["sawtooth", 0.2, [233, 175]],
  question: ["sine", 0.18, [587, 880]],
  minute: ["sine", 0.3, [988, 988, 988]],
  level: ["triangle", 0.3, [659, 784, 1047, 784, 1047]],
};
const VOLUMES = { triangle: 0.6, sine: 0.5, sawtooth: 0.2 };
const RING_SECONDS = 0.6;

let audio = null;
let busyUntil = 0;

/** Except as a kiosk, a browser plays nothing until its page has had a tap or a key. `onChange` hears when it can. */
export function allowSound(onChange) {
  audio ??= new AudioContext();
  audio.onstatechange = onChange;
  audio.resume();
}

export const canSound = () => audio?.state === "running";

/** After any tune that is still playing. Gives the milliseconds until it ends. */
export function playTune(name) {
  const [type, beat, notes] = TUNES[name];
  const start = Math.max(audio.currentTime, busyUntil);
  notes.forEach((frequency, n) => {
    const [note, volume] = [new OscillatorNode(audio, { frequency, type }), new GainNode(audio)];
    const at = start + beat * n;
    volume.gain.setValueAtTime(VOLUMES[type], at).exponentialRampToValueAtTime(0.001, at + RING_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + RING_SECONDS);
  });
  busyUntil = start + beat * notes.length;
  return 1000 * (busyUntil - audio.currentTime);
}

/** Any other voice would send the players' names to a server. */
export function localVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(({ localService, lang }) => localService && lang.startsWith("en"));
  return voices.find((voice) => voice.default) ?? voices.find(({ lang }) => lang === navigator.language) ?? voices[0];
}

export function say(words) {
  const voice = localVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
}
