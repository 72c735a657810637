// Where marks start. Places are fractions of the picture's width and height.

export const BOARD = [0.5, 0.5];
export const BURN = [0.36, 0.33];

const STEPS = 360;

export const clamped = (point) => point.map((side) => Math.round(Math.min(0.98, Math.max(0.02, side)) * 1000) / 1000);

/** Evenly round an oval table in a 16:9 picture, clockwise from the bottom. */
export function round(count) {
  const squared = (side) => Math.sign(side) * Math.abs(side) ** 0.8;
  const rim = Array.from({ length: STEPS }, (_, n) => {
    const turn = (2 * Math.PI * n) / STEPS;
    return [0.5 - 0.41 * squared(Math.sin(turn)), 0.5 + 0.36 * squared(Math.cos(turn))];
  });
  let length = 0;
  const along = rim.map(([x, y], n) => (length += n && Math.hypot(16 * (x - rim[n - 1][0]), 9 * (y - rim[n - 1][1]))));
  return Array.from({ length: count }, (_, n) => clamped(rim[along.findIndex((far) => far >= (length * n) / count)]));
}

/** Half-way round the board, clockwise from one seat to the next. */
export function between(from, to, board) {
  const [first, last] = [from, to].map(([x, y]) => Math.atan2(y - board[1], x - board[0]));
  const turn = first + ((last - first + 2 * Math.PI) % (2 * Math.PI)) / 2;
  const [near, far] = [from, to].map(([x, y]) => Math.hypot(x - board[0], y - board[1]));
  return clamped([Math.cos(turn), Math.sin(turn)].map((part, n) => board[n] + (part * (near + far)) / 2));
}
