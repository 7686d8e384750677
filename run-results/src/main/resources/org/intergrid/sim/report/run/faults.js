// What went wrong in a run, and when: sites that failed or were away, cuts, and silent gateways.

/** @import {Mark} from '../kit/marks.js' */
/** @import {Span} from './data.js' */
/** @import {Detail} from './detail.js' */
/** @import {Slice} from './slice.js' */
import {duration, moment} from '../kit/format.js';
import {ALARM, COLOURS} from '../kit/style.js';
import {DATA, GRIDS, WHOLE_RUN, gridOf, slotsOf} from './data.js';

const KINDS = {
  failed: {kind: 'Site failure', colour: ALARM},
  away: {kind: 'Site away', colour: '#9aa3b1'},
  cut: {kind: 'Network cut', colour: COLOURS[6]},
  outage: {kind: 'Gateway outage', colour: COLOURS[4]},
};

/**
 * @typedef {object} FaultFields
 * @property {string} kind
 * @property {string} colour
 * @property {string} where
 * @property {string} site Empty for a fault of the network.
 * @property {string[]} grids Those that it touches.
 * @property {number | null} slotTimeDown
 * @typedef {Span & FaultFields} Fault
 */

/** @param {string[]} grids */
const sideName = grids =>
  grids.length > 4 ? `${grids[0]} … ${grids.at(-1)} (${grids.length} grids)` : grids.join(', ');

/** @param {Span} span */
const inRun = ({from, to}) => ({from: Math.max(from, WHOLE_RUN.from), to: Math.min(to, WHOLE_RUN.to)});

/** @returns {Fault[]} */
function networkFaults() {
  const names = new Set(GRIDS.map(({name}) => name));
  return DATA.network.blackouts.map(({start_ms: startMs, end_ms: endMs, sides}) => {
    // The central gateway is no grid's, and serves them all.
    const central = sides.length === 1 && !names.has(sides[0][0]);
    return {
      ...(sides.length > 1 ? KINDS.cut : KINDS.outage),
      ...inRun({from: startMs / 1000, to: endMs / 1000}),
      where: central ? 'the central gateway' : sides.map(sideName).join(' from '),
      site: '',
      grids: central ? [...names] : sides.flat(),
      slotTimeDown: null,
    };
  });
}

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
        faults.push({...KINDS[state], from, to, where: site, site, grids: [gridOf(site)], slotTimeDown});
      }
    }
  }
  return faults;
}

/**
 * Those within the run, in order of time. One that begins at its very end counts if that is what ended it.
 * @param {Detail | null} detail Without it, only the network's are known.
 */
export function faultsOf(detail) {
  const atSites = detail ? [...detail.capacities.keys()].flatMap(site => siteFaults(detail, site)) : [];
  return [...networkFaults(), ...atSites]
    .filter(({from, to}) => from < to || from === WHOLE_RUN.to)
    .sort((one, other) => one.from - other.from);
}

/**
 * @param {Fault[]} faults
 * @param {Slice} slice
 * @returns {Array<Mark & {site: string}>}
 */
export const marksOf = (faults, slice) =>
  faults
    .filter(({from, to}) => from <= slice.to && to > slice.from)
    .filter(({site, grids}) => (slice.site && site ? site === slice.site : !slice.grid || grids.includes(slice.grid)))
    .map(({kind, colour, from, to, where, site}) => ({
      kind,
      colour,
      from,
      to,
      site,
      text: `${kind}: ${where}, from ${moment(from)} for ${duration(to - from)}`,
    }));
