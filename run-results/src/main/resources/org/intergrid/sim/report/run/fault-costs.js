// What each fault cost: the work that it killed, and how the jobs that were submitted during it fared.

/** @import {Detail, Loss} from './detail.js' */
/** @import {Fault} from './faults.js' */
import {DATA, GRIDS, WHOLE_RUN, gridOf} from './data.js';
import {listIn} from './detail.js';
import {waitOf} from './records.js';

/**
 * @typedef {{jobs: number, completed: number, waited: number}} Fates
 * @typedef {Fault & {killed: number, wasted: number, during: Fates, otherwise: Fates}} CostedFault
 */

/** @returns {Fates} */
const none = () => ({jobs: 0, completed: 0, waited: 0});

/**
 * @param {Fates} one
 * @param {Fates} other
 * @returns {Fates}
 */
const plus = (one, other, sign = 1) => ({
  jobs: one.jobs + sign * other.jobs,
  completed: one.completed + sign * other.completed,
  waited: one.waited + sign * other.waited,
});

/**
 * A grid that has no jobs of its own, such as a cloud, stands for those that borrowed from it.
 * @returns {(grids: string[]) => string[]}
 */
function gridsAffected() {
  const jobless = new Set(GRIDS.filter(({values}) => !values.submitted).map(({name}) => name));
  /** @type {Map<string, string[]>} */
  const borrowers = new Map();
  for (const [borrower, lender, slotSeconds] of DATA.trades) {
    if (slotSeconds > 0 && jobless.has(lender)) {
      listIn(borrowers, lender).push(borrower);
    }
  }
  return grids => [...new Set(grids.flatMap(grid => borrowers.get(grid) ?? grid))];
}

/**
 * How many of the sorted times are at or before this one.
 * @param {number[]} times
 * @param {number} at
 */
function rank(times, at) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = times[middle] <= at ? [middle + 1, high] : [low, middle];
  }
  return low;
}

/**
 * Adds up each grid's jobs between the starts and ends of its faults, so that one pass serves any number of faults.
 * @param {Fault[]} faults
 * @param {Detail} detail
 * @returns {(grid: string, before: number) => Fates} Takes one of those times, or infinity.
 */
function fatesByGrid(faults, detail) {
  /** @type {Map<string, number[]>} */
  const edges = new Map();
  faults.forEach(({grids, from, to}) => grids.forEach(grid => listIn(edges, grid).push(from, to)));
  const books = new Map(
    [...edges].map(([grid, all]) => {
      const times = [...new Set(all)].sort((one, other) => one - other);
      return [grid, {times, sums: Array.from({length: times.length + 1}, none)}];
    }),
  );
  detail.scan(WHOLE_RUN, [
    {
      job(job) {
        const book = books.get(job.grid);
        if (book) {
          const fates = book.sums[rank(book.times, job.submit)];
          fates.jobs++;
          fates.completed += Number(job.outcome === 'completed');
          fates.waited += job.outcome === 'completed' ? (waitOf(job) ?? 0) : 0;
        }
      },
    },
  ]);
  books.forEach(({sums}) => sums.forEach((own, index) => (sums[index] = plus(sums[index - 1] ?? none(), own))));
  return (grid, before) => {
    const book = books.get(grid);
    return book?.sums.at(before === Infinity ? -1 : rank(book.times, before) - 1) ?? none();
  };
}

/**
 * @param {Fault[]} faults
 * @param {Detail} detail
 * @returns {CostedFault[]}
 */
export function costFaults(faults, detail) {
  const affected = gridsAffected();
  const widened = faults.map(fault => ({...fault, grids: affected(fault.grids)}));
  const fatesBefore = fatesByGrid(widened, detail);
  const costed = widened.map(fault => {
    const before = (/** @type {number} */ at) =>
      fault.grids.reduce((sum, grid) => plus(sum, fatesBefore(grid, at)), none());
    const during = plus(before(fault.to), before(fault.from), -1);
    return {...fault, killed: 0, wasted: 0, during, otherwise: plus(before(Infinity), during, -1)};
  });
  /** @type {Map<string, CostedFault[]>} */
  const bySite = new Map();
  costed.forEach(fault => listIn(bySite, fault.site).push(fault));
  for (const loss of detail.losses) {
    const cause = causeOf(loss, bySite);
    if (cause) {
      cause.killed++;
      cause.wasted += loss.wasted;
    }
  }
  return costed;
}

/**
 * A lease is put down to the fault of its site, or if it could not be renewed, to one of the network on its path.
 * @param {Loss} loss
 * @param {Map<string, CostedFault[]>} bySite
 */
function causeOf(loss, bySite) {
  const atItsEnd = (/** @type {string} */ site) =>
    (bySite.get(site) ?? []).filter(({from, to}) => from <= loss.end && loss.end <= to);
  if (loss.loss === 'site down') {
    return atItsEnd(loss.site).at(-1);
  }
  const path = [...loss.via, gridOf(loss.site)];
  // Of several, the earliest is the one that has kept renewals away for longest.
  return loss.loss === 'not renewed'
    ? atItsEnd('').find(({blocks}) => blocks.length && blocks.every(side => side.some(grid => path.includes(grid))))
    : undefined;
}
