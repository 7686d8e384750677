// Turns spans into counts over time: exact steps where those are few enough to draw, and otherwise means and peaks.

/** @import {Span} from './data.js' */

const ROUND_WIDTHS = [
  0.001, 0.01, 0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200,
];
const MOST_STEPS = 1000;

/** A span, cut at the multiples of a round width. The first and last bins may be narrower. */
export class Bins {
  /**
   * @param {Span} span
   * @param {number} most
   */
  constructor({from, to}, most) {
    const rough = (to - from) / most;
    const days = 86400 * 10 ** Math.floor(Math.log10(Math.max(1, rough / 86400)));
    this.from = from;
    this.to = to;
    this.width = [...ROUND_WIDTHS, days, 2 * days, 5 * days].find(width => width >= rough) ?? 10 * days;
    this.first = Math.floor(from / this.width + 1e-9);
    this.count = Math.max(1, Math.ceil(to / this.width - 1e-9) - this.first);
    this.edges = Array.from({length: this.count + 1}, (_, bin) =>
      Math.min(to, Math.max(from, (this.first + bin) * this.width)),
    );
  }

  /** @param {number} at */
  indexOf(at) {
    return Math.max(0, Math.min(this.count - 1, Math.floor(at / this.width) - this.first));
  }
}

/** One count over time. */
export class Level {
  /** @type {Map<number, number> | null} The change at each time, until there are too many. */
  changes = new Map();
  isUsed = false;
  #bins;
  // For each bin: the sum of the changes in it, and of each one times the time left in the bin.
  #sums;
  #areas;

  /** @param {Bins} bins */
  constructor(bins) {
    this.#bins = bins;
    this.#sums = new Float64Array(bins.count);
    this.#areas = new Float64Array(bins.count);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} amount
   */
  add(from, to, amount) {
    const [start, end] = [Math.max(from, this.#bins.from), Math.min(to, this.#bins.to)];
    if (start < end && amount) {
      this.isUsed = true;
      this.#change(start, amount);
      this.#change(end, -amount);
    }
  }

  /**
   * @param {number} at
   * @param {number} amount
   */
  #change(at, amount) {
    const bin = this.#bins.indexOf(at);
    this.#sums[bin] += amount;
    this.#areas[bin] += amount * (this.#bins.edges[bin + 1] - at);
    if (this.changes && this.changes.set(at, (this.changes.get(at) ?? 0) + amount).size > MOST_STEPS) {
      this.changes = null;
    }
  }

  means() {
    const {edges} = this.#bins;
    let level = 0;
    return Array.from(this.#sums, (sum, bin) => {
      const mean = level + this.#areas[bin] / (edges[bin + 1] - edges[bin]);
      level += sum;
      return Math.round(mean * 1e6) / 1e6;
    });
  }
}

/**
 * The levels' values between common edges.
 * @param {Bins} bins
 * @param {Level[]} levels
 */
export function stepsOf(bins, levels) {
  const times = new Set([bins.from, bins.to, ...levels.flatMap(({changes}) => [...(changes?.keys() ?? [])])]);
  if (times.size > MOST_STEPS || levels.some(({changes}) => !changes)) {
    return {exact: false, edges: bins.edges, values: levels.map(level => level.means())};
  }
  const edges = [...times].sort((one, other) => one - other);
  const values = levels.map(({changes}) => {
    let level = 0;
    return edges.slice(0, -1).map(at => (level += changes?.get(at) ?? 0));
  });
  return {exact: true, edges, values};
}

/** The most spans that were open at once. */
export class Peaks {
  /** @type {number[]} */
  #starts = [];
  /** @type {number[]} */
  #ends = [];
  #bins;

  /** @param {Bins} bins */
  constructor(bins) {
    this.#bins = bins;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  add(from, to) {
    if (Math.max(from, this.#bins.from) < Math.min(to, this.#bins.to)) {
      this.#starts.push(Math.max(from, this.#bins.from));
      this.#ends.push(to);
    }
  }

  /** The peak in each bin, and the highest of all with the time at which it was first reached. */
  find() {
    const [starts, ends] = [this.#starts, this.#ends].map(times => new Float64Array(times).sort());
    const {edges} = this.#bins;
    let [started, ended, highest, highestAt] = [0, 0, 0, edges[0]];
    const openAt = (/** @type {number} */ at) => {
      while (starts[started] <= at) {
        started++;
      }
      while (ends[ended] <= at) {
        ended++;
      }
      if (started - ended > highest) {
        [highest, highestAt] = [started - ended, at];
      }
      return started - ended;
    };
    const byBin = edges.slice(0, -1).map((edge, bin) => {
      let peak = openAt(edge);
      while (starts[started] < edges[bin + 1]) {
        peak = Math.max(peak, openAt(starts[started]));
      }
      return peak;
    });
    return {byBin, highest, highestAt};
  }
}

/**
 * Joins equal neighbours in a row of cells, so that each stretch is drawn as one box. A negative cell is empty.
 * @param {ArrayLike<number>} cells
 */
export function stretchesOf(cells) {
  const stretches = [];
  for (let first = 0, end = 1; end <= cells.length; end++) {
    if (cells[end] !== cells[first]) {
      stretches.push({value: cells[first], first, end});
      first = end;
    }
  }
  return stretches.filter(({value}) => value >= 0);
}
