// What SweepReport puts in the page, and how points, groups and measures are named.

/** @import {Quantity} from '../report/kit/format.js' */
/** @import {Measure} from '../report/kit/measures.js' */
import {measureOf} from '../report/kit/measures.js';
import {pageData} from '../report/kit/page.js';

/**
 * An estimate is [mean, low, high], [mean] or [], and a group has one for each measure.
 * @typedef {{flagged: boolean, means: number[][], differences: number[][]}} GroupFigures
 * @typedef {{cells: string[], runs: number, isBaseline: boolean, groups: GroupFigures[]}} Point
 *
 * @typedef {object} Factor The alternative, or a varied key. Each is one cell of a point.
 * @property {string} key
 * @property {string[]} values
 * @property {Quantity} [quantity] Given with the amounts, if all the values are of one.
 * @property {number[]} [amounts]
 *
 * @typedef {object} SweepData
 * @property {string} name
 * @property {string} seeds
 * @property {string[]} settings
 * @property {number} runsEach
 * @property {string | null} baseline
 * @property {number} groupsLeftOut
 * @property {Factor[]} factors
 * @property {string[]} measures
 * @property {string[]} groups
 * @property {string[]} problems
 * @property {Point[]} points
 */

/**
 * Amounts go from the least to the most, in whatever order they were typed.
 * @param {Factor} factor
 * @returns {Factor}
 */
function inOrder(factor) {
  const {values, amounts} = factor;
  if (!amounts) {
    return factor;
  }
  const places = [...values.keys()].sort((one, other) => amounts[one] - amounts[other]);
  return {...factor, values: places.map(place => values[place]), amounts: places.map(place => amounts[place])};
}

const written = /** @type {SweepData} */ (pageData());

export const DATA = {...written, factors: written.factors.map(inOrder)};

/** @typedef {Measure & {index: number}} SweepMeasure */

/** @type {SweepMeasure[]} */
const ALL_MEASURES = DATA.measures.map((key, index) => ({...measureOf(key), index}));

/** @param {string} key */
export const measureNamed = key => ALL_MEASURES[DATA.measures.indexOf(key)];

/** The menus open on the mean wait, and leave out what is zero or missing everywhere. */
export const MEASURES = [
  measureNamed('mean_wait'),
  ...ALL_MEASURES.filter(
    ({key, index}) =>
      key !== 'mean_wait' && DATA.points.some(point => point.groups.some(group => group.means[index][0])),
  ),
];

/** The factors that have more than one value, by their place in a point's cells. The alternative's is 0. */
export const VARIED = DATA.factors.map((_, factor) => factor).filter(factor => DATA.factors[factor].values.length > 1);

/** @param {number} factor A key's last word will do, unless another key ends in it too. */
export function shortKey(factor) {
  const lastWord = (/** @type {Factor} */ {key}) => key.slice(key.lastIndexOf('.') + 1);
  const word = lastWord(DATA.factors[factor]);
  return DATA.factors.filter(other => lastWord(other) === word).length === 1 ? word : DATA.factors[factor].key;
}

/**
 * @param {number} factor
 * @param {string} value
 */
export const settingName = (factor, value) => (factor ? `${shortKey(factor)}=${value}` : value);

/** @param {Point} point */
export const nameOf = (point, factors = VARIED) =>
  factors.map(factor => settingName(factor, point.cells[factor])).join(', ');

/** @param {string} group */
export function groupName(group) {
  const named = {'all': 'all jobs', 'kind:local': 'local jobs', 'kind:request': 'requests'}[group];
  return named ?? group.replace(':', ' ');
}
