// Gives each seat a spot of its own around the felt, as near as can be to where its cards lie.

const TURN = 2 * Math.PI;
const SIDE_WIDTH = 0.235;

/** For each seat, `{x, row, width}`: fractions of the felt's width, and row 0, 1 or 2 from the top. */
export function seatSpots(seats) {
  const spots = ring(Math.max(3, Math.ceil((seats.length - 2) / 2)));
  const anyPlace = seats.some((seat) => seat.at);
  // Hands that were tapped in lie nowhere, so they go evenly round, clockwise from the bottom.
  const bearings = seats.map(({ at }, n) => (anyPlace ? at && bearing(...at) : (0.25 + n / seats.length) * TURN % TURN));
  const placed = [...seats.keys()].filter((n) => bearings[n] !== null).sort((a, b) => bearings[a] - bearings[b]);
  const chosen = Array(seats.length).fill(null);
  bestFit(placed.map((n) => bearings[n]), spots).forEach((spot, k) => (chosen[placed[k]] = spot));
  for (const n of seats.keys()) chosen[n] ??= loneliest(spots, chosen.filter(Boolean));
  return chosen;
}

/** A row along the top, a row along the bottom, and one spot at each end. They tile, so none can overlap. */
function ring(across) {
  const along = (row) => Array.from({ length: across }, (_, n) => ({ x: (n + 0.5) / across, row, width: 1 / across }));
  const ends = [SIDE_WIDTH / 2, 1 - SIDE_WIDTH / 2].map((x) => ({ x, row: 1, width: SIDE_WIDTH }));
  return [...along(0), ...ends, ...along(2)]
    .map((spot) => ({ ...spot, bearing: bearing(spot.x, (spot.row + 0.5) / 3) }))
    .sort((a, b) => a.bearing - b.bearing);
}

const bearing = (x, y) => (Math.atan2(y - 0.5, x - 0.5) + TURN) % TURN;

const apart = (a, b) => Math.min(Math.abs(a - b), TURN - Math.abs(a - b));

// A seat at an end takes room from the board, so a near thing goes to a corner.
const cost = (wanted, spot) => apart(wanted, spot.bearing) ** 2 + (spot.row === 1 ? 0.2 : 0);

/** The cheapest spots for sorted bearings that keep them in the same order round the table. */
function bestFit(bearings, spots) {
  const cheaper = (a, b) => (b.cost < a.cost ? b : a);
  const fits = spots.map((_, start) => {
    // best[k] seats the first k bearings in the spots seen so far.
    const best = [{ cost: 0, spots: [] }, ...bearings.map(() => ({ cost: Infinity, spots: [] }))];
    for (const spot of [...spots.slice(start), ...spots.slice(0, start)]) {
      for (let k = bearings.length; k > 0; k -= 1) {
        const before = best[k - 1];
        best[k] = cheaper(best[k], { cost: before.cost + cost(bearings[k - 1], spot), spots: [...before.spots, spot] });
      }
    }
    return best.at(-1);
  });
  return fits.reduce(cheaper).spots;
}

function loneliest(spots, taken) {
  const room = (spot) => Math.min(...taken.map((other) => apart(spot.bearing, other.bearing)));
  return spots.reduce((a, b) => (room(b) > room(a) ? b : a));
}
