// Notes each tune and each thing said. Debian's Chromium has no voices, so these stand in: the first would use a server.

window.heard = [];

const voices = [
  { name: "cloud", lang: "en-US", localService: false, default: true },
  { name: "local", lang: "en-GB", localService: true },
];
window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};
speechSynthesis.getVoices = () => voices.filter(({ localService }) => !(localService && window.noLocalVoice));
speechSynthesis.speak = ({ text, voice }) => text && window.heard.push(`${voice.name}: ${text}`);

let tune = null;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  if (!tune) queueMicrotask(() => (window.heard.push(tune.join(" ")), (tune = null)));
  (tune ??= []).push(this.frequency.value);
  start.call(this, at);
};
