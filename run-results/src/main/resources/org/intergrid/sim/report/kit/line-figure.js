// Curves through points, with their intervals.

/** @import {LineSeriesOption} from 'echarts' */
/** @import {Figure} from './figure.js' */
/** @import {Estimate, Quantity} from './format.js' */
/** @import {Scale} from './scales.js' */
import {withInterval} from './format.js';
import {Plot, drawn, whisker, zeroLine} from './plot.js';
import {valueScale} from './scales.js';

/**
 * The numbers of a curve's symbol and dash tell it apart in grey print too.
 * @typedef {{x: number, label: string, estimate: Estimate}} CurvePoint
 * @typedef {{name: string, colour: string, symbol: number, dash: number, points: CurvePoint[]}} Curve
 */

const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond', 'emptyCircle', 'emptyRect', 'emptyTriangle'];
export const DASHES = [[], [6, 3], [1.5, 2.5], [7, 2, 1.5, 2]];
const MOST_SYMBOLS = 40;
const APART_PX = 5;
const MOST_SPREAD_PX = 20;

/**
 * @param {{x: Scale, y: string, quantity: Quantity, curves: Curve[]}} content
 * @returns {Figure}
 */
export function lineFigure({x, y, quantity, curves}) {
  return {
    legend: curves.length > 1 ? curves.map(({name}) => ({name})) : [],
    draw({width, top, hidden}) {
      const shown = curves.filter(({name}) => !hidden.has(name));
      const points = shown.flatMap(curve => curve.points.map(point => ({...point, curve})));
      const scale = valueScale(
        y,
        quantity,
        points.flatMap(({estimate}) => estimate),
      );
      const plot = new Plot(x, scale, {width, top, height: 250, rules: 'y'});
      // Intervals at one x would hide one another, so their curves are set a little apart.
      const apartPx = points.some(({estimate}) => estimate.length > 1)
        ? Math.min(APART_PX, MOST_SPREAD_PX / shown.length)
        : 0;
      const placePx = (/** @type {string} */ name, /** @type {number} */ at) =>
        plot.xPx(at) + apartPx * (shown.findIndex(curve => curve.name === name) - (shown.length - 1) / 2);
      const lines = curves.map(
        ({name, colour, symbol, dash, points: own}) =>
          /** @type {LineSeriesOption} */ ({
            type: 'line',
            name,
            color: colour,
            silent: true,
            clip: false,
            z: 4,
            symbol: SYMBOLS[symbol % SYMBOLS.length],
            symbolSize: 7,
            showSymbol: own.length <= MOST_SYMBOLS,
            lineStyle: {width: 1.7, type: dash ? DASHES[dash] : 'solid'},
            data: own
              .toSorted((one, other) => one.x - other.x)
              .map(({x: at, estimate: [value = null]}) => [
                plot.xAt(placePx(name, at)) / x.unit,
                value === null ? null : value / scale.unit,
              ]),
          }),
      );
      const intervals = shown.map(({name, colour, points: own}) =>
        drawn(
          name,
          own
            .map(({x: at, estimate: [, low, high]}) =>
              typeof low === 'number' && typeof high === 'number'
                ? whisker(placePx(name, at), plot.yPx(low), plot.yPx(high), 3)
                : '',
            )
            .join(''),
          {stroke: colour, lineWidth: 1.2},
        ),
      );
      return {
        plot,
        series: [...lines, ...intervals, ...zeroLine(plot, scale)],
        tipAt(xPx) {
          const distance = (/** @type {CurvePoint} */ point) => Math.abs(plot.xPx(point.x) - xPx);
          const nearest = points.toSorted((one, other) => distance(one) - distance(other)).at(0);
          return nearest
            ? {
                title: nearest.label,
                lines: points
                  .filter(point => point.x === nearest.x)
                  .map(({curve, estimate}) => [curve.colour, `${curve.name}: ${withInterval(quantity, estimate)}`]),
              }
            : null;
        },
      };
    },
  };
}
