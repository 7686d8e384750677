// Splits a sweep's points into series, each of which looks the same in every chart.

/** @import {Card} from '../report/kit/card.js' */
/** @import {Point} from './data.js' */
import {DASHES} from '../report/kit/line-figure.js';
import {COLOURS} from '../report/kit/style.js';
import {DATA, VARIED, nameOf, settingName, shortKey} from './data.js';

const EACH = '(each)';

/** @typedef {{name: string, colour: string, symbol: number, dash: number, points: Point[]}} Series */

/** From dark to light, so that its steps differ in grey print too. */
const RAMP = ['#30123b', '#4145ab', '#1f8fc4', '#1fa774', '#8fb92b', '#f2b134'];

/**
 * A factor with more values than there are colours spreads them along a ramp, so that no two look the same.
 * @param {number | undefined} factor
 * @param {number} place
 */
function colourOf(factor, place) {
  const count = factor === undefined ? 1 : DATA.factors[factor].values.length;
  return count <= COLOURS.length
    ? COLOURS[place]
    : `#${echarts.color.toHex(echarts.color.lerp(place / (count - 1), RAMP))}`;
}

/**
 * One factor gives the colours: the alternative, wherever there are several. In a chart of curves a second may
 * give the dashes. Each of the rest is held at the value of its menu.
 */
export class SeriesChooser {
  #menus;

  /**
   * @param {Card} card
   * @param {() => void} changed
   */
  constructor(card, changed) {
    this.#menus = new Map(VARIED.map(factor => [factor, card.menu(shortKey(factor), [], changed)]));
  }

  /**
   * @param {Point[]} points
   * @param {{along?: number, dashes: boolean}} chart The factor on its x axis is not one of the series'.
   * @returns {{series: Series[], held: string[]}}
   */
  split(points, {along, dashes}) {
    const [coloured = /** @type {number | undefined} */ (undefined), ...others] = VARIED.filter(
      factor => factor !== along,
    );
    const dashable = dashes ? others.find(factor => DATA.factors[factor].values.length <= DASHES.length) : undefined;
    /** @type {Array<[factor: number, value: string]>} */
    const held = [];
    for (const [factor, menu] of this.#menus) {
      const values = DATA.factors[factor].values.filter(value => points.some(point => point.cells[factor] === value));
      menu.offer(others.includes(factor) ? [...(factor === dashable ? [EACH] : []), ...values] : []);
      if (others.includes(factor) && (factor !== dashable || menu.index > 0)) {
        held.push([factor, menu.choice]);
      }
    }
    const dashed = held.some(([factor]) => factor === dashable) ? undefined : dashable;
    /** @type {Map<string, Series>} */
    const series = new Map();
    for (const point of points.filter(({cells}) => held.every(([factor, value]) => cells[factor] === value))) {
      // The place is among all of a factor's values, so it is the same with the baseline left out.
      const [symbol, dash] = [coloured, dashed].map(factor =>
        factor === undefined ? 0 : DATA.factors[factor].values.indexOf(point.cells[factor]),
      );
      const name =
        nameOf(
          point,
          [coloured, dashed].filter(factor => factor !== undefined),
        ) ||
        point.cells[0] ||
        DATA.name;
      const own = series.get(name) ?? {name, colour: colourOf(coloured, symbol), symbol, dash, points: []};
      own.points.push(point);
      series.set(name, own);
    }
    return {
      series: [...series.values()].sort((one, other) => one.symbol - other.symbol || one.dash - other.dash),
      held: held.map(([factor, value]) => settingName(factor, value)),
    };
  }
}
