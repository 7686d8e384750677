// Bars by category: upright and side by side with their intervals, or lying down for long names.

/** @import {BarSeriesOption} from 'echarts' */
/** @import {Figure} from './figure.js' */
/** @import {Estimate, Quantity} from './format.js' */
import {withInterval} from './format.js';
import {Plot, drawn, mostLines, sideLabels, whisker, zeroLine} from './plot.js';
import {valueScale} from './scales.js';
import {INK, LINE_PX} from './style.js';

/**
 * @typedef {{name: string, colour: string, values: Estimate[]}} BarSeries
 *
 * @typedef {object} Bars
 * @property {string} by The title of the categories' axis.
 * @property {string[]} names
 * @property {string} measure
 * @property {Quantity} quantity
 * @property {BarSeries[]} series
 * @property {boolean} [lying]
 * @property {boolean} [oneEach] Each category has a value in only one series, so bars share their place.
 */

/** The gap between the bars of one category, as a share of a bar. */
const GAP = 0.1;
const THICKEST_PX = 46;

/**
 * @param {Bars} content
 * @returns {Figure}
 */
export function barFigure({by, names, measure, quantity, series, lying = false, oneEach = false}) {
  return {
    legend: series.filter(({name}) => name).map(({name}) => ({name, icon: 'rect'})),
    draw({width, top, hidden}) {
      const shown = series.filter(({name}) => !hidden.has(name));
      const abreast = oneEach ? 1 : Math.max(1, shown.length);
      const scale = valueScale(
        measure,
        quantity,
        shown.flatMap(({values}) => values.flat()),
      );
      const categories = {title: by, names};
      const rowPx = Math.max(
        LINE_PX * mostLines(sideLabels(names, width)) + (names.length > 20 ? 0 : 7),
        7 * abreast + 6,
        Math.min(40, 150 / names.length),
      );
      const plot = lying
        ? new Plot(scale, categories, {width, top, height: rowPx * names.length, rules: 'x'})
        : new Plot(categories, scale, {width, top, height: 230, rules: 'y'});
      const barWidth = Math.min(
        THICKEST_PX,
        (0.75 * (lying ? plot.height : plot.width)) / names.length / (abreast * (1 + GAP) - GAP),
      );
      const bars = series.map(
        ({name, colour, values}) =>
          /** @type {BarSeriesOption} */ ({
            type: 'bar',
            name,
            color: colour,
            silent: true,
            barWidth,
            barGap: oneEach ? '-100%' : `${100 * GAP}%`,
            data: values.map(([value = null]) => (value === null ? null : value / scale.unit)),
          }),
      );
      const intervals = (lying ? [] : shown).map(({name, values}, place) => {
        const offsetPx = oneEach ? 0 : (place - (abreast - 1) / 2) * barWidth * (1 + GAP);
        const paths = values.map(([, low, high], index) =>
          typeof low === 'number' && typeof high === 'number'
            ? whisker(plot.xPx(index + 0.5) + offsetPx, plot.yPx(low), plot.yPx(high), Math.min(4, barWidth / 3))
            : '',
        );
        return drawn(name, paths.join(''), {stroke: INK, lineWidth: 1.1}, 5);
      });
      return {
        plot,
        series: [...bars, ...intervals, ...zeroLine(plot, scale)],
        tipAt(xPx, yPx) {
          const index = Math.floor(lying ? plot.yAt(yPx) : plot.xAt(xPx));
          return {
            title: names[index],
            lines: shown
              .filter(({values}) => typeof values[index][0] === 'number')
              .map(({name, colour, values}) => [
                colour,
                `${name || measure}: ${withInterval(quantity, values[index])}`,
              ]),
          };
        },
      };
    },
  };
}
