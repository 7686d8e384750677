// What RunReport puts in the page. Keys that end in _ms are milliseconds, and all other times are seconds.

import {pageData} from '../kit/page.js';

/**
 * @typedef {Record<string, number | null | undefined>} Values Counts and metrics, by their keys in summary.json.
 * @typedef {{name: string, values: Values}} Group
 * @typedef {{jobs: number, logged_wait: number, simulated_wait: number}} Waits
 *
 * @typedef {object} Scores
 * @property {string} name
 * @property {number} jobs
 * @property {number | null} logged_wait
 * @property {number | null} simulated_wait
 * @property {number | null} mean_wait_error
 * @property {number | null} user_error
 * @property {number | null} correlation
 * @property {string[]} warnings
 * @property {number} period
 * @property {Array<Waits & {from: number}>} by_time
 * @property {Array<Waits & {user: string}>} by_user
 * @property {Array<Waits & {min_slots: number, max_slots: number}>} by_width
 *
 * @typedef {'working' | 'local' | 'own_grid' | 'lent' | 'waiting_local' | 'waiting_requests'} Count
 * @typedef {Record<Count | 'local_waits' | 'request_waits', number[]> & {bucket_ms: number}} Overview
 * @typedef {{start_ms: number, end_ms: number, sides: string[][]}} Blackout
 *
 * @typedef {object} MessageStep What a step of the script took.
 * @property {'drop' | 'delay' | 'duplicate'} mishap
 * @property {string} kind
 * @property {number} delay_ms
 * @property {number} transmissions
 * @property {number} first_ms
 * @property {number} last_ms
 * @property {string[][]} sides The grids that sent them, and those that they were for.
 *
 * @typedef {object} BrokerTotals
 * @property {number} submitted
 * @property {number} done
 * @property {number} refused
 * @property {number} aborted
 * @property {number} cancelled
 * @property {number} resubmissions
 * @property {number | null} mean_wait
 * @property {Record<string, number>} done_by
 *
 * @typedef {{node: number, address: string, at: number, died: string, replaced: string | null}} NodeDeath
 *
 * @typedef {object} Live How the live actors did, in seconds on the wall clock.
 * @property {number} speed
 * @property {number} seconds
 * @property {number} grants
 * @property {number} grants_per_second
 * @property {number | null} grant_mean
 * @property {number | null} grant_p50
 * @property {number | null} grant_p99
 * @property {number | null} lag_p50
 * @property {number | null} lag_p99
 * @property {number | null} lag_max
 * @property {number} unfinished
 * @property {Array<{cause: string, at: number, count: number}>} faults
 * @property {NodeDeath[]} deaths
 *
 * @typedef {object} RunData
 * @property {string} scenario
 * @property {string} seed_text
 * @property {string} version
 * @property {string} [alternative]
 * @property {string[]} [settings]
 * @property {string[]} clouds The grids that are clouds.
 * @property {{from: number, to: number | null}} [measure]
 * @property {{zero: string, from: string, to: string}} [span] Of a live deployment's history.
 * @property {Live} [live]
 * @property {{submitted: number, completed: number}} jobs
 * @property {{submitted: number}} [measured]
 * @property {Values} metrics
 * @property {number} messages
 * @property {{loss: number, duplicates: number, jitter_ms: number, blackouts: Blackout[]}} network
 * @property {MessageStep[]} message_steps
 * @property {{violations: number, details: Array<{invariant: number, at: number, detail: string}>}} audit
 * @property {{checked: number, unmet: string[]}} expectations
 * @property {Array<{outcome: string, reason: string, jobs: number}>} reasons
 * @property {BrokerTotals | null} broker_jobs
 * @property {{keys: string[], rows: Record<string, Array<number | null>>}} groups
 * @property {Record<string, Record<string, number | null>>} [custom_metrics] By group, and then by name.
 * @property {Array<[borrower: string, lender: string, slotSeconds: number, paid: number]>} trades
 * @property {Scores[]} fidelity
 * @property {number} origin_ms
 * @property {number} end_ms
 * @property {number[]} wait_bounds_ms
 * @property {Overview} overview
 * @property {Array<{path: string, checksum: number}>} part_files Empty if the parts are in the page.
 *
 * @typedef {[head: {checksum: number, texts: string[]}, base64: string]} StoredPart
 */

const written = /** @type {{run: RunData, parts: StoredPart[]}} */ (pageData());

export const DATA = written.run;
export const EMBEDDED_PARTS = written.parts;

/**
 * @param {string} sort Such as "grid".
 * @returns {Group[]}
 */
export const groupsOf = sort =>
  Object.entries(DATA.groups.rows)
    .filter(([key]) => key.startsWith(`${sort}:`))
    .map(([key, row]) => ({
      name: key.slice(sort.length + 1),
      values: Object.fromEntries(DATA.groups.keys.map((column, index) => [column, row[index]])),
    }));

export const GRIDS = groupsOf('grid');
export const SITES = groupsOf('site');

const slotsBySite = new Map(SITES.map(({name, values}) => [name, values.slots ?? 0]));

/** @param {string} site The most slots that it has had. */
export const slotsOf = site => slotsBySite.get(site) ?? 0;

/** @type {Map<string, string>} */
const gridsBySite = new Map();

/** @param {string} site */
export function gridOf(site) {
  let grid = gridsBySite.get(site);
  if (grid === undefined) {
    grid = site.split('/')[0];
    gridsBySite.set(site, grid);
  }
  return grid;
}

/** @typedef {{from: number, to: number}} Span */

/** @type {Span} From the first submission, or from zero if that is nearly the same, to the last end. */
export const WHOLE_RUN = {
  from: !DATA.span && DATA.origin_ms < DATA.end_ms / 20 ? 0 : DATA.origin_ms / 1000,
  to: Math.max(DATA.end_ms, DATA.origin_ms + 1000) / 1000,
};

/** @param {number} submit Whether the metrics count a job that was submitted then. */
export const isMeasured = submit =>
  !DATA.measure || (submit >= DATA.measure.from && submit < (DATA.measure.to ?? Infinity));

/** For the figures that are made from jobs' rows, which a job gets only at its end. */
export const UNFINISHED_NOTE = DATA.live?.unfinished ? ' Jobs that had not ended are left out.' : '';

/** For the notes of figures that `measure` does not narrow, and so differ from the metrics. */
export const WHOLE_RUN_NOTE = DATA.measure ? ' This covers the whole run, measured or not.' : '';
