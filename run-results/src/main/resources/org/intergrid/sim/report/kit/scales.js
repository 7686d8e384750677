// The ranges and units of axes. An axis has one unit, which its title names, so ticks are bare numbers.

/** @import {Quantity} from './format.js' */
import {time} from './format.js';

/**
 * @typedef {object} Scale
 * @property {string} title
 * @property {number} min
 * @property {number} max
 * @property {number} unit What a tick of 1 stands for.
 * @property {number} [zero] What a tick of 0 stands for, if not zero.
 * @property {number} [step] The gap between ticks, in that unit, if the ends are ticks too.
 * @property {boolean} [log]
 */

/** @type {Record<Quantity, Array<[size: number, name: string]>>} */
const UNITS = {
  'number': [[1, '']],
  'count': [[1, '']],
  'duration': [
    [86400, 'days'],
    [3600, 'h'],
    [60, 'min'],
    [1, 's'],
  ],
  'slot-time': [[3600, 'slot-hours']],
  'share': [[0.01, '%']],
  'bytes': [
    [1e12, 'TB'],
    [1e9, 'GB'],
    [1e6, 'MB'],
    [1, 'bytes'],
  ],
  'byte-rate': [
    [1e9, 'GB/s'],
    [1e6, 'MB/s'],
    [1, 'bytes/s'],
  ],
};

/**
 * @param {string} name
 * @param {Quantity} quantity
 * @param {number} extent
 */
function titled(name, quantity, extent) {
  const units = UNITS[quantity];
  const [unit, unitName] = units.find(([size]) => extent >= 3 * size) ?? units[units.length - 1];
  return {title: unitName ? `${name} (${unitName})` : name, unit};
}

/**
 * A scale that takes in zero and the values, and ends on round ticks.
 * @param {string} name
 * @param {Quantity} quantity
 * @param {Array<number | null>} values
 * @returns {Scale}
 */
export function valueScale(name, quantity, values, fromZero = true) {
  const known = [...values.filter(value => value !== null), ...(fromZero ? [0] : [])];
  const low = known.reduce((least, value) => Math.min(least, value), Infinity);
  const high = known.reduce((most, value) => Math.max(most, value), -Infinity);
  const {title, unit} = titled(name, quantity, high - low);
  const rough = Math.max(((high - low) / unit || 1) / 6, quantity === 'count' ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find(factor => factor * power >= rough) ?? 10);
  // The allowance keeps a rounding error from adding a tick.
  const first = Math.floor(low / unit / step + 1e-9);
  const last = Math.max(first + 1, Math.ceil(high / unit / step - 1e-9));
  return {title, unit, step, min: first * step * unit, max: last * step * unit};
}

/**
 * A scale with exactly these ends.
 * @param {string} name
 * @param {Quantity} quantity
 * @param {number} min
 * @param {number} max
 * @returns {Scale}
 */
export const exactScale = (name, quantity, min, max) => ({...titled(name, quantity, max - min), min, max});

/**
 * A span of a run. A short one that is late counts from a round time, since 777,605 s would tell nobody of day 9.
 * @param {number} min
 * @param {number} max
 * @returns {Scale}
 */
export function timeScale(min, max) {
  const plain = exactScale('Time', 'duration', min, max);
  const [larger] = UNITS.duration.findLast(([size]) => size > plain.unit) ?? [];
  if (larger === undefined || min < 100 * plain.unit) {
    return plain;
  }
  const zero = larger * Math.floor(min / larger);
  return {...exactScale(`Time after ${time(zero)}`, 'duration', min, max), zero};
}

/**
 * @param {string} name
 * @param {Quantity} quantity
 * @param {number[]} values All must be positive.
 * @returns {Scale}
 */
export function logScale(name, quantity, values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const {title, unit} = titled(name, quantity, Math.sqrt(low * high));
  const first = Math.floor(Math.log10(low / unit) + 1e-9);
  const last = Math.max(first + 1, Math.ceil(Math.log10(high / unit) - 1e-9));
  return {title: `${title}, log scale`, unit, log: true, min: unit * 10 ** first, max: unit * 10 ** last};
}

const TICK = new Intl.NumberFormat('en', {maximumFractionDigits: 9, signDisplay: 'negative'});

/** @param {number} value In the scale's unit. */
export const tickLabel = value => TICK.format(Number(value.toPrecision(14))).replace('-', '−');
