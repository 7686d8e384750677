// Counts over time: stacked areas, with lines over them.

/** @import {LineSeriesOption} from 'echarts' */
/** @import {Figure} from './figure.js' */
/** @import {Mark} from './marks.js' */
import {number, time} from './format.js';
import {markKeys, markLines, markSeries, stripsHeight} from './marks.js';
import {Plot} from './plot.js';
import {timeScale, valueScale} from './scales.js';

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {string} colour
 * @property {number[]} values Each holds from its edge to the next.
 * @property {'solid' | 'dashed'} [line] It is drawn as such a line, and is not stacked.
 * @property {boolean} [outlined] Its area has an edge, so that a step too brief to have a width still shows.
 */

/**
 * @param {{y: string, edges: number[], layers: Layer[], marks: Mark[], zoom?: Figure['zoom']}} content
 * @returns {Figure}
 */
export function stepFigure({y, edges, layers, marks, zoom}) {
  const x = timeScale(edges[0], edges[edges.length - 1]);
  return {
    zoom,
    legend: [...layers.map(({name, line}) => ({name, icon: line ? undefined : 'rect'})), ...markKeys(marks)],
    draw({width, top, hidden}) {
      let stack = edges.slice(1).map(() => 0);
      const heights = layers.map(({name, values, line}) => {
        if (hidden.has(name)) {
          return [];
        }
        stack = line ? stack : stack.map((below, index) => below + values[index]);
        return line ? values : stack;
      });
      const most = heights.flat().reduce((highest, value) => Math.max(highest, value), 0);
      const scale = valueScale(y, most < 1 ? 'number' : 'count', [most]);
      const plot = new Plot(x, scale, {width, top: top + stripsHeight(marks), height: 220, rules: 'y'});
      // ECharts stacks only along categories, so the sums are drawn back to front.
      const series = layers.map(
        ({name, colour, line, outlined}, index) =>
          /** @type {LineSeriesOption} */ ({
            type: 'line',
            name,
            color: colour,
            step: 'end',
            symbol: 'none',
            silent: true,
            clip: false,
            data: heights[index].length
              ? edges.map((at, step) => [(at - (x.zero ?? 0)) / x.unit, heights[index][step] ?? heights[index].at(-1)])
              : [],
            ...(line
              ? {z: 4, lineStyle: {width: 1.1, type: line}, itemStyle: {opacity: 0}}
              : {z: 3 - index / layers.length, lineStyle: {width: outlined ? 1 : 0}, areaStyle: {opacity: 1}}),
          }),
      );
      return {
        plot,
        series: [...series, ...markSeries(marks, plot)],
        tipAt(xPx) {
          const step = Math.max(
            0,
            edges.findLastIndex(edge => edge <= plot.xAt(xPx)),
          );
          const values = layers
            .filter(({name}) => !hidden.has(name))
            .map(
              ({name, colour, values}) =>
                /** @type {[string, string]} */ ([colour, `${name}: ${number(values[step])}`]),
            );
          return {
            title: `${time(edges[step])} to ${time(edges[step + 1])}`,
            lines: [...values, ...markLines(marks, plot, xPx)],
          };
        },
      };
    },
  };
}
