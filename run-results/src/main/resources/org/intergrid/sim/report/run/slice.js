// The part of a run that the user is looking at: a place, a span of time, and perhaps one job.

/** @import {Span} from './data.js' */
/** @import {Job} from './records.js' */
/** @import {Detail} from './detail.js' */
import {time} from '../kit/format.js';
import {GRIDS, SITES, WHOLE_RUN, gridOf} from './data.js';
import {idOf} from './records.js';

/**
 * An empty grid, site or job is none in particular. With a site, the grid is that site's.
 * @typedef {Span & {grid: string, site: string, job: string}} Slice
 */

/** @type {Slice} */
export const EVERYTHING = {...WHOLE_RUN, grid: '', site: '', job: ''};

const SHORTEST_SPAN = 0.01;

/**
 * The nearest slice that the run has.
 * @param {Slice} slice
 * @returns {Slice}
 */
export function within({grid, site, job, from, to}) {
  const knownSite = SITES.some(({name}) => name === site) ? site : '';
  const knownGrid = GRIDS.some(({name}) => name === grid) ? grid : '';
  const inRun = (/** @type {number} */ at) =>
    Math.min(WHOLE_RUN.to, Math.max(WHOLE_RUN.from, Math.round(at * 1000) / 1000));
  const start = Math.min(inRun(from), inRun(WHOLE_RUN.to - SHORTEST_SPAN));
  const span = from < to ? {from: start, to: Math.max(inRun(to), inRun(start + SHORTEST_SPAN))} : WHOLE_RUN;
  return {...span, job, site: knownSite, grid: knownSite ? gridOf(knownSite) : knownGrid};
}

/** @param {Span} span With a margin on each side. */
export const around = ({from, to}) => ({
  from: from - Math.max(1, (to - from) / 2),
  to: to + Math.max(1, (to - from) / 2),
});

/** @param {Slice} slice As the end of the page's address, so that a view can be shared, and Back undoes a step. */
export function toFragment(slice) {
  const keys = /** @type {Array<keyof Slice>} */ (Object.keys(EVERYTHING)).filter(
    key => slice[key] !== EVERYTHING[key],
  );
  return `#${new URLSearchParams(keys.map(key => [key, `${slice[key]}`]))}`;
}

/** @param {string} fragment */
export function fromFragment(fragment) {
  const given = new URLSearchParams(fragment.slice(1));
  const [grid, site, job] = ['grid', 'site', 'job'].map(key => given.get(key) ?? '');
  return within({
    grid,
    site,
    job,
    from: Number(given.get('from') ?? WHOLE_RUN.from),
    to: Number(given.get('to') ?? WHOLE_RUN.to),
  });
}

/** @param {Slice} slice For the title of a figure. */
export function nameOf({grid, site, from, to}) {
  const place = site ? `site ${site}` : grid ? `grid ${grid}` : 'all grids';
  return from === WHOLE_RUN.from && to === WHOLE_RUN.to ? place : `${place}, ${time(from)} to ${time(to)}`;
}

/**
 * @param {Slice} slice
 * @param {string} name
 */
export const hasSite = ({grid, site}, name) => (site ? name === site : !grid || gridOf(name) === grid);

/** @param {Slice} slice A sentence for the notes of charts of jobs, if their place needs one. */
export const whoseJobs = ({site}) => (site ? ' These are the site’s local jobs, and all others that ran there.' : '');

/**
 * A grid's jobs are those submitted in it. A site's are its own local jobs, and all others that ran there.
 * @param {Slice} slice
 * @param {Detail} detail
 * @returns {(job: Job) => boolean}
 */
export function jobFilter({grid, site}, detail) {
  if (!site) {
    return job => !grid || job.grid === grid;
  }
  /** @type {Map<string, Set<number | string>>} */
  const guests = new Map();
  detail.scan(WHOLE_RUN, [
    {
      lease(lease) {
        if (lease.site === site && lease.via.length) {
          guests.set(lease.owner, (guests.get(lease.owner) ?? new Set()).add(lease.label));
        }
      },
    },
  ]);
  // The lease of a local job that overflowed belongs to its grid, and so is labelled with its whole id.
  return job => job.homeSite === site || guests.get(job.grid)?.has(job.homeSite ? idOf(job) : job.label) === true;
}
