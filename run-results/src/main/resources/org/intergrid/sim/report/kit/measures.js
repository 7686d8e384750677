// What the keys of counts and metrics are called, and what they measure.

/** @import {Quantity} from './format.js' */
/** @typedef {{key: string, label: string, quantity: Quantity}} Measure */

/** @type {Record<string, string | undefined>} */
const LABELS = {
  submitted: 'Jobs',
  awrt: 'AWRT',
  p50_wait: 'Median wait',
  p95_wait: 'p95 wait',
  p99_wait: 'p99 wait',
  max_wait: 'Longest wait',
  mean_wait_of_logged: 'Mean wait of logged jobs',
};

/** @type {Array<[RegExp, Quantity]>} */
const QUANTITIES = [
  [/^custom_/, 'number'],
  [/slot_seconds$/, 'slot-time'],
  [/wait|awrt|makespan|response/, 'duration'],
  [/utilisation|share/, 'share'],
];

/**
 * @param {string} key
 * @returns {Measure}
 */
export function measureOf(key) {
  const quantity = QUANTITIES.find(([pattern]) => pattern.test(key))?.[1] ?? 'number';
  const words = (quantity === 'slot-time' ? key.replace(/seconds$/, 'time') : key).replaceAll('_', ' ');
  return {key, quantity, label: LABELS[key] ?? words[0].toUpperCase() + words.slice(1)};
}
