// Turns the video into JPEGs, and only when something on the table has changed.

const [SKETCH_SIDE, CELL] = [640, 4]; // A cell is about 13 mm on a table of 2 m. Its sum evens the sensor's noise out.
const DIFFERENT = 10 * CELL * CELL;
const REFRESH_MS = 30000; // For a change too slow or too faint to notice.

export class Frames {
  #video;
  #limits;
  #small = document.createElement("canvas");
  #full = document.createElement("canvas");
  #quality = 0.85;
  #sent = null;
  #sentAt = 0;
  #wasMoving = false;

  constructor(video, limits) {
    [this.#video, this.#limits] = [video, limits];
  }

  /** The next one is to be sent, whatever it shows. */
  forget() {
    this.#sent = null;
  }

  /** A JPEG, or null if the last one still holds. One more follows each movement, since the last may be blurred. */
  async next() {
    const sketch = this.#sketch();
    const isMoving = this.#sent?.length !== sketch.length || sketch.some((sum, n) => Math.abs(sum - this.#sent[n]) > DIFFERENT);
    if (!isMoving && !this.#wasMoving && performance.now() - this.#sentAt < REFRESH_MS) return null;
    [this.#sent, this.#sentAt, this.#wasMoving] = [sketch, performance.now(), isMoving];
    const { videoWidth, videoHeight } = this.#video;
    this.#draw(this.#full, Math.sqrt(this.#limits.pixels / (videoWidth * videoHeight)));
    for (;;) {
      const jpeg = await new Promise((resolve) => this.#full.toBlob(resolve, "image/jpeg", this.#quality));
      if (jpeg.size <= this.#limits.bytes) return jpeg;
      this.#quality *= 0.8;
    }
  }

  #sketch() {
    const context = this.#draw(this.#small, SKETCH_SIDE / Math.max(this.#video.videoWidth, this.#video.videoHeight));
    const { data, width, height } = context.getImageData(0, 0, this.#small.width, this.#small.height);
    const across = Math.ceil(width / CELL);
    const sums = new Uint16Array(3 * across * Math.ceil(height / CELL));
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at += 4) {
        const cell = 3 * (Math.floor(y / CELL) * across + Math.floor(x / CELL));
        for (let colour = 0; colour < 3; colour++) sums[cell + colour] += data[at + colour];
      }
    }
    return sums;
  }

  #draw(canvas, scale) {
    const [width, height] = [this.#video.videoWidth, this.#video.videoHeight].map((side) => Math.floor(side * Math.min(1, scale)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { alpha: false, willReadFrequently: false });
    context.drawImage(this.#video, 0, 0, width, height);
    return context;
  }
}
