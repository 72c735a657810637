// The phone's rear camera, at its full size.

const CHOSEN = "tableside-lens";
const SIZE = { width: { ideal: 4032 }, height: { ideal: 3024 }, frameRate: { ideal: 15 }, resizeMode: "none" };

export class Lens {
  /** The rear cameras, once the browser has allowed one. */
  choices = [];
  #video;
  #track = null;

  constructor(video) {
    this.#video = video;
  }

  get id() {
    return this.#track?.getSettings().deviceId;
  }

  get isOpen() {
    return this.#track?.readyState === "live";
  }

  /** It changes as the phone turns, even by half a turn. */
  get shape() {
    return `${this.#video.videoWidth} ${this.#video.videoHeight} ${window.orientation}`;
  }

  async open() {
    await this.#take({ facingMode: "environment" });
    const devices = await navigator.mediaDevices.enumerateDevices();
    this.choices = devices.filter((device) => device.getCapabilities?.().facingMode?.includes("environment"));
    const wanted = this.choices.find(({ deviceId }) => deviceId === localStorage.getItem(CHOSEN)) ?? this.#plainest();
    if (wanted && wanted.deviceId !== this.id) await this.#take({ deviceId: { exact: wanted.deviceId } });
  }

  choose(id) {
    localStorage.setItem(CHOSEN, id);
    this.close();
  }

  close() {
    this.#track?.stop();
  }

  /** Whether a new frame comes in time. A camera that has been taken away leaves its last, which looks like a still table. */
  nextFrame(milliseconds) {
    return new Promise((resolve) => {
      const request = this.#video.requestVideoFrameCallback(() => resolve(this.isOpen && !this.#track.muted));
      setTimeout(() => {
        this.#video.cancelVideoFrameCallback(request);
        resolve(false);
      }, milliseconds);
    });
  }

  /** An iPhone offers "Back Triple Camera" first, which changes lenses by itself. In any language the plain one's name is the shortest. */
  #plainest() {
    const shorter = this.choices.filter(({ label }) => label.length < this.#track.label.length);
    return shorter.sort((one, other) => one.label.length - other.label.length)[0];
  }

  async #take(which) {
    this.close();
    const stream = await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
    [this.#track] = stream.getVideoTracks();
    this.#video.srcObject = stream;
    // Its promise waits for a first frame, which may never come. `nextFrame` has a time limit.
    this.#video.play().catch(() => {});
  }
}
