// What the slots of a site, or of several, are doing.

import {count, counted, sum} from './format.js';
import {html, svg} from './lit.js';

/** @import {Site} from './types.js' */

/** @typedef {{slots: number, local: number, leased: number, unusable: number, idle: number}} Usage */

/** @type {['local' | 'leased' | 'unusable' | 'idle', string][]} */
const USES = [
  ['local', 'own jobs'],
  ['leased', 'DVEs'],
  ['unusable', 'unavailable'],
  ['idle', 'idle'],
];

/**
 * @param {Site[]} sites
 * @returns {Usage}
 */
export function usageOf(sites) {
  const idleAt = (/** @type {Site} */ site) => Math.max(0, site.usable_slots - site.local_slots - site.leased_slots);
  const slots = sum(sites, site => site.slots);
  const local = sum(sites, site => site.local_slots);
  const leased = sum(sites, site => site.leased_slots);
  const idle = sum(sites, idleAt);
  return {slots, local, leased, idle, unusable: Math.max(0, slots - local - leased - idle)};
}

/**
 * The uses that take any slots, laid end to end, in per cent.
 * @param {Usage} usage
 */
export function shares(usage) {
  let end = 0;
  return USES.filter(([use]) => usage[use] > 0).map(([use]) => {
    const [start, size] = [end, (100 * usage[use]) / usage.slots];
    end += size;
    return {use, start, size};
  });
}

/** @param {Usage} usage */
export function describeUsage(usage) {
  const uses = USES.filter(([use]) => usage[use] > 0).map(([use, label]) => `${label} ${count(usage[use])}`);
  return `${counted(usage.slots, 'slot')}${uses.length > 0 ? ': ' : ''}${uses.join(', ')}`;
}

/** @param {Usage} usage */
export const usageBar = usage =>
  html`<svg class="bar" role="img" aria-label=${describeUsage(usage)}>
    ${shares(usage).map(({use, start, size}) => svg`<rect class=${use} x="${start}%" width="${size}%" height="100%" />`)}
  </svg>`;

/** @param {Usage} usage */
export const usageLegend = usage =>
  html`<ul class="legend">
    ${USES.map(([use, label]) => html`<li class=${use}>${label} <b>${count(usage[use])}</b></li>`)}
  </ul>`;
