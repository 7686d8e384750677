// What went wrong in a run, and when: sites that failed or were away, cuts, silent gateways, and steps that
// dropped, delayed or duplicated messages.

/** @import {Mark} from '../kit/marks.js' */
/** @import {Span} from './data.js' */
/** @import {Detail} from './detail.js' */
/** @import {Slice} from './slice.js' */
import {duration, moment, number} from '../kit/format.js';
import {ALARM, COLOURS, INK} from '../kit/style.js';
import {DATA, GRIDS, WHOLE_RUN, gridOf, slotsOf} from './data.js';

const KINDS = {
  failed: {kind: 'Site failure', colour: ALARM},
  away: {kind: 'Site away', colour: '#9aa3b1'},
  cut: {kind: 'Network cut', colour: COLOURS[6]},
  outage: {kind: 'Gateway outage', colour: COLOURS[4]},
  drop: {kind: 'Messages dropped', colour: INK},
  delay: {kind: 'Messages delayed', colour: COLOURS[3]},
  duplicate: {kind: 'Messages duplicated', colour: '#8c6d31'},
};

/**
 * @typedef {object} FaultFields
 * @property {string} kind
 * @property {string} colour
 * @property {string} where
 * @property {string} site Empty for a fault of the network.
 * @property {string[]} grids Those that it touches.
 * @property {string[][]} blocks It can stop the renewals of a lease whose path has a grid of each of these lists.
 * @property {number | null} slotTimeDown
 * @typedef {Span & FaultFields} Fault
 */

const CENTRAL = '.central';
const ALL_GRIDS = GRIDS.map(({name}) => name);

/** @param {string[]} side The central gateway is no grid's, and serves them all. */
const gridsOn = side => (side.includes(CENTRAL) ? ALL_GRIDS : side);

/** @param {string[]} side */
function sideName(side) {
  const names = side.map(name => (name === CENTRAL ? 'the central gateway' : name));
  return names.length > 4 ? `${names[0]} … ${names.at(-1)} (${names.length} grids)` : names.join(', ');
}

/** @param {Span} span */
const inRun = ({from, to}) => ({from: Math.max(from, WHOLE_RUN.from), to: Math.min(to, WHOLE_RUN.to)});

/** @param {Span} span One that begins at the run's very end counts, since that may be what ended it. */
const lasts = ({from, to}) => from < to || from === WHOLE_RUN.to;

/** @param {string[][]} sides */
const inNetwork = sides => ({
  site: '',
  grids: [...new Set(sides.flatMap(gridsOn))],
  blocks: sides.map(gridsOn),
  slotTimeDown: null,
});

/** @returns {Fault[]} */
const blackouts = () =>
  DATA.network.blackouts.map(({start_ms: startMs, end_ms: endMs, sides}) => ({
    ...(sides.length > 1 ? KINDS.cut : KINDS.outage),
    ...inRun({from: startMs / 1000, to: endMs / 1000}),
    ...inNetwork(sides),
    where: sides.map(sideName).join(' from '),
  }));

/**
 * Each lasts from the first message that it took until the last one was lost or set out, which may be no time at all.
 * @returns {Fault[]}
 */
const messageSteps = () =>
  DATA.message_steps.map(
    ({mishap, kind, transmissions, sides, delay_ms: delayMs, first_ms: firstMs, last_ms: lastMs}) => ({
      ...KINDS[mishap],
      ...inRun({from: firstMs / 1000, to: (lastMs + delayMs) / 1000}),
      ...inNetwork(sides),
      ...(mishap === 'duplicate' && {blocks: []}),
      where:
        `${number(transmissions)} × ${kind} from ${sides.map(sideName).join(' to ')}` +
        (delayMs ? `, by ${duration(delayMs / 1000)}` : ''),
    }),
  );

/**
 * Failures that overlap at a site make one fault.
 * @param {Detail} detail
 * @param {string} site
 */
function siteFaults(detail, site) {
  /** @type {Array<Fault & {slotTimeDown: number}>} */
  const faults = [];
  for (const {state, usable, ...span} of detail.capacitySpans(site)) {
    const {from, to} = inRun(span);
    if (state !== 'working' && from <= to) {
      const slotTimeDown = (slotsOf(site) - usable) * (to - from);
      const last = faults.at(-1);
      if (last?.to === from && last.kind === KINDS[state].kind) {
        Object.assign(last, {to, slotTimeDown: last.slotTimeDown + slotTimeDown});
      } else {
        faults.push({...KINDS[state], from, to, where: site, site, grids: [gridOf(site)], blocks: [], slotTimeDown});
      }
    }
  }
  return faults;
}

/**
 * Those within the run, in order of time.
 * @param {Detail | null} detail Without it, only the network's are known.
 */
export function faultsOf(detail) {
  const atSites = detail ? [...detail.capacities.keys()].flatMap(site => siteFaults(detail, site)) : [];
  return [...[...blackouts(), ...atSites].filter(lasts), ...messageSteps().filter(({from, to}) => from <= to)].sort(
    (one, other) => one.from - other.from,
  );
}

/** What `measure` leaves out is marked too, or a chart would seem to contradict the metrics. */
const UNMEASURED = [
  {from: WHOLE_RUN.from, to: DATA.measure?.from ?? 0},
  {from: DATA.measure?.to ?? Infinity, to: WHOLE_RUN.to},
]
  .map(span => ({
    ...inRun(span),
    kind: 'Not measured',
    colour: '#cbbf9a',
    where: 'all grids',
    site: '',
    grids: ALL_GRIDS,
  }))
  .filter(({from, to}) => from < to);

/**
 * @param {Fault[]} faults
 * @param {Slice} slice
 * @returns {Array<Mark & {site: string}>}
 */
export const marksOf = (faults, slice) =>
  [...UNMEASURED, ...faults]
    .filter(({from, to}) => from <= slice.to && (to > slice.from || from === slice.from))
    .filter(({site, grids}) => (slice.site && site ? site === slice.site : !slice.grid || grids.includes(slice.grid)))
    .map(({kind, colour, from, to, where, site}) => ({
      kind,
      colour,
      from,
      to,
      site,
      text: `${kind}: ${where}, ${from < to ? `from ${moment(from)} for ${duration(to - from)}` : `at ${moment(from)}`}`,
    }));
