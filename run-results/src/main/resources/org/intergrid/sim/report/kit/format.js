// Numbers and times as text.

/**
 * Durations are in seconds, slot time in slot-seconds, and shares from 0 to 1.
 * @typedef {'number' | 'count' | 'duration' | 'slot-time' | 'share' | 'bytes' | 'byte-rate'} Quantity
 * @typedef {number | null | undefined} Amount
 */

/** @type {Array<[seconds: number, letter: string]>} */
const TIME_UNITS = [
  [86400, 'd'],
  [3600, 'h'],
  [60, 'm'],
  [1, 's'],
];
const WHOLE = new Intl.NumberFormat('en', {maximumFractionDigits: 0});
const CENTS = new Intl.NumberFormat('en', {minimumFractionDigits: 2, maximumFractionDigits: 2});
const SMALL = new Intl.NumberFormat('en', {maximumSignificantDigits: 3});

export const byName = new Intl.Collator('en', {numeric: true}).compare;

/**
 * @param {(value: number) => string} format
 * @returns {(value: Amount) => string}
 */
const orDash = format => value => (value === null || value === undefined || Number.isNaN(value) ? '–' : format(value));

export const number = orDash(value => (Math.abs(value) >= 100 ? WHOLE : SMALL).format(value));

export const percent = orDash(share =>
  share > 0 && share < 0.0001 ? '<0.01%' : `${Number((100 * share).toFixed(Math.abs(share) < 0.001 ? 2 : 1))}%`,
);

export const money = orDash(amount => (amount > 0 && amount < 0.1 ? SMALL : CENTS).format(amount));

export const slotHours = orDash(slotSeconds => number(slotSeconds / 3600));

/** To its two largest units. */
export const duration = orDash(seconds => {
  const size = Math.abs(seconds);
  if (size < 59.995) {
    return `${Number(seconds.toFixed(size < 1 ? 3 : 2))}s`;
  }
  const unitOf = (/** @type {number} */ span) => TIME_UNITS.findIndex(([length]) => span >= length);
  const step = TIME_UNITS[Math.min(unitOf(size) + 1, 3)][0];
  const rounded = Math.round(size / step) * step;
  const [[large, largeName], [small, smallName]] = TIME_UNITS.slice(unitOf(rounded));
  const rest = (rounded % large) / small;
  return `${seconds < 0 ? '-' : ''}${Math.floor(rounded / large)}${largeName}${rest ? ` ${rest}${smallName}` : ''}`;
});

/** To the millisecond. */
export const time = orDash(seconds => {
  let leftMs = Math.round(Math.abs(seconds) * 1000);
  const terms = [];
  for (const [length, letter] of TIME_UNITS) {
    const count = length === 1 ? leftMs / 1000 : Math.floor(leftMs / 1000 / length);
    terms.push(count ? count + letter : '');
    leftMs -= count * length * 1000;
  }
  return (seconds < 0 ? '-' : '') + (terms.filter(Boolean).join(' ') || '0s');
});

/** To the second, after the first minute. */
export const moment = orDash(seconds => time(seconds < 60 ? seconds : Math.round(seconds)));

/**
 * Reads what {@link time} writes, or a number of seconds.
 * @param {string} text
 * @returns {number | null}
 */
export function parseTime(text) {
  const amount = String.raw`(\d+(?:\.\d+)?)`;
  const parts = new RegExp(`^(?:${amount}d)?(?:${amount}h)?(?:${amount}m(?:in)?)?(?:${amount}s?)?$`).exec(
    text.replace(/[\s,]/g, '').toLowerCase(),
  );
  return parts?.[0]
    ? TIME_UNITS.reduce((sum, [length], index) => sum + length * Number(parts[index + 1] ?? 0), 0)
    : null;
}

/**
 * @param {number} count
 * @param {string} word
 */
export const counted = (count, word) => `${number(count)} ${word}${count === 1 ? '' : 's'}`;

/** @type {Record<Quantity, (value: Amount) => string>} */
export const FORMATS = {
  'number': number,
  'count': number,
  'duration': duration,
  'slot-time': orDash(value => `${slotHours(value)} slot-h`),
  'share': percent,
  'bytes': orDash(value => `${number(value / 1e9)} GB`),
  'byte-rate': orDash(value => `${number(value / 1e6)} MB/s`),
};

/**
 * A value, and perhaps the ends of its interval.
 * @typedef {Array<number | null>} Estimate
 */

/**
 * @param {Quantity} quantity
 * @param {Estimate} estimate
 */
export function withInterval(quantity, [value, low, high]) {
  const format = FORMATS[quantity];
  return format(value) + (high === undefined ? '' : ` (${format(low)} to ${format(high)})`);
}
