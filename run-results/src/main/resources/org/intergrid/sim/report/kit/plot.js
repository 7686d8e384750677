// A pair of axes at a known place, so that figures can draw on them and tell what the pointer is over.

/** @import {CustomSeriesOption, EChartsOption, XAXisComponentOption} from 'echarts' */
/** @import {Scale} from './scales.js' */
import {tickLabel} from './scales.js';
import {FONT_PX, INK, LINE_PX, QUIET, RULE, textWidth, widest, wrap} from './style.js';

/**
 * Category number i takes the stretch from i to i + 1. On the y axis they run from the top down.
 * @typedef {{title: string, names: string[]}} Categories
 * @typedef {Scale | Categories} Axis
 * @typedef {{fill?: string, stroke?: string, lineWidth?: number, opacity?: number}} Paint
 */

const TICK_GAP_PX = 8;
const TITLE_PX = 22;

/**
 * How far along an axis a value is, from 0 to 1.
 * @param {Axis} axis
 * @param {number} value
 */
function shareOf(axis, value) {
  if ('names' in axis) {
    return value / axis.names.length;
  }
  return axis.log
    ? Math.log(value / axis.min) / Math.log(axis.max / axis.min)
    : (value - axis.min) / (axis.max - axis.min);
}

/**
 * @param {Axis} axis
 * @param {number} share
 */
function valueOf(axis, share) {
  if ('names' in axis) {
    return share * axis.names.length;
  }
  return axis.log ? axis.min * (axis.max / axis.min) ** share : axis.min + share * (axis.max - axis.min);
}

/** @param {Scale} scale */
const endTicks = ({min, max, unit, zero = 0}) => [min, max].map(end => Number(((end - zero) / unit).toPrecision(14)));

/** @param {Scale} scale Its longest tick labels are among these. */
const endLabels = scale => {
  const [[min, max], step] = [endTicks(scale), scale.step ?? 0];
  return [min, min + step, max - step, max].map(value => tickLabel(Number(value.toPrecision(6))));
};

/**
 * The labels of categories down the side. They take at most two fifths of the figure.
 * @param {string[]} names
 * @param {number} width
 */
export const sideLabels = (names, width) => names.map(name => wrap(name, 0.4 * width).join('\n'));

/** @param {string[]} labels */
export const mostLines = labels => labels.reduce((most, label) => Math.max(most, label.split('\n').length), 1);

/**
 * Every category gets its label: level if all fit so, and otherwise upright.
 * @param {string[]} names
 * @param {number} roomEach
 */
function bottomLabels(names, roomEach) {
  const level = names.map(name => wrap(name, roomEach - 4).join('\n'));
  const wordsFit = names.every(name => name.split(/(?<=[ –])/).every(word => textWidth(word.trim()) <= roomEach - 4));
  if ((wordsFit || roomEach > 120) && mostLines(level) <= 4) {
    return {labels: level, rotate: 0, height: LINE_PX * mostLines(level)};
  }
  return {labels: names, rotate: 90, height: widest(names) + 4};
}

/**
 * @param {Axis} axis
 * @param {string[]} labels
 * @param {{nameGap: number, rotate?: number, ruled: boolean}} layout
 * @returns {XAXisComponentOption & {mainType?: undefined}}
 */
function axisOption(axis, labels, {nameGap, rotate = 0, ruled}) {
  const common = {
    name: axis.title,
    nameLocation: /** @type {const} */ ('middle'),
    nameGap,
    nameTextStyle: {color: INK, fontSize: FONT_PX + 1},
    axisLine: {show: true, onZero: false, lineStyle: {color: QUIET}},
    splitLine: {show: ruled && !('names' in axis), lineStyle: {color: RULE}},
  };
  const text = {color: INK, fontSize: FONT_PX, lineHeight: LINE_PX, margin: TICK_GAP_PX};
  if ('names' in axis) {
    return {
      ...common,
      type: 'category',
      data: labels.map((_, index) => index),
      axisTick: {show: false},
      axisLabel: {...text, interval: 0, rotate, formatter: (/** @type {string} */ index) => labels[Number(index)]},
    };
  }
  const [min, max] = endTicks(axis);
  const roundStep = 10 ** Math.ceil(Math.log10((max - min) / 6));
  const isRound = (/** @type {number} */ end) =>
    axis.step !== undefined || axis.log === true || Math.abs(end / roundStep - Math.round(end / roundStep)) < 1e-6;
  const axisLabel = {...text, formatter: tickLabel, showMinLabel: isRound(min), showMaxLabel: isRound(max)};
  const range = {...common, min, max, axisLabel, axisTick: {show: true}};
  return axis.log ? {...range, type: 'log'} : {...range, type: 'value', interval: axis.step, splitNumber: 6};
}

export class Plot {
  /**
   * @param {Axis} x
   * @param {Axis} y
   * @param {{width: number, top: number, height: number, rules?: 'x' | 'y'}} room The height is that of the y axis.
   */
  constructor(x, y, {width, top, height, rules}) {
    this.x = x;
    this.y = y;
    const side = 'names' in y ? sideLabels(y.names, width) : endLabels(y);
    const sideWidth = widest(side) + TICK_GAP_PX + 11;
    this.left = sideWidth + (y.title ? TITLE_PX : 0);
    this.top = top;
    this.width = width - this.left - ('names' in x ? 10 : Math.max(14, widest(endLabels(x)) / 2 + 4));
    this.height = height;
    const under =
      'names' in x ? bottomLabels(x.names, this.width / x.names.length) : {labels: [], rotate: 0, height: LINE_PX};
    const nameGap = TICK_GAP_PX + under.height + 7;
    /** Where the figure ends, below the x axis's title. */
    this.bottom = top + height + nameGap + (x.title ? TITLE_PX : 0);
    const yAxis = {...axisOption(y, side, {nameGap: sideWidth, ruled: rules === 'y'}), inverse: 'names' in y};
    /** @type {EChartsOption} */
    this.option = {
      grid: {left: this.left, top, width: this.width, height},
      xAxis: axisOption(x, under.labels, {nameGap, rotate: under.rotate, ruled: rules === 'x'}),
      yAxis: /** @type {EChartsOption['yAxis']} */ (yAxis),
    };
  }

  /** @param {number} value */
  xPx(value) {
    return this.left + this.width * shareOf(this.x, value);
  }

  /** @param {number} value */
  yPx(value) {
    const share = shareOf(this.y, value);
    return this.top + this.height * ('names' in this.y ? share : 1 - share);
  }

  /** @param {number} px */
  xAt(px) {
    return valueOf(this.x, (px - this.left) / this.width);
  }

  /** @param {number} px */
  yAt(px) {
    const share = (px - this.top) / this.height;
    return valueOf(this.y, 'names' in this.y ? share : 1 - share);
  }

  /**
   * @param {number} xPx
   * @param {number} yPx
   */
  contains(xPx, yPx) {
    return xPx >= this.left && xPx < this.left + this.width && yPx >= this.top && yPx < this.top + this.height;
  }

  /**
   * The path of a box, cut to the plot. However brief it is, it stays wide enough to see.
   * @param {number} x0
   * @param {number} x1
   * @param {number} y0
   * @param {number} y1
   */
  box(x0, x1, y0, y1, leastWidthPx = 0.7) {
    const [left, right] = [Math.max(this.left, this.xPx(x0)), Math.min(this.left + this.width, this.xPx(x1))];
    const [top, bottom] = [y0, y1]
      .map(y => Math.min(this.top + this.height, Math.max(this.top, this.yPx(y))))
      .sort((one, other) => one - other);
    return rectangle(left, top, Math.max(leastWidthPx, right - left), bottom - top);
  }
}

/** @param {number} value */
const px = value => Math.round(value * 100) / 100;

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export const rectangle = (left, top, width, height) =>
  `M${px(left)} ${px(top)}H${px(left + width)}V${px(top + height)}H${px(left)}Z`;

/**
 * A series that is one path, in pixels. Thousands of boxes are then one element, and draw quickly.
 * @param {string} name
 * @param {string} path
 * @param {Paint} paint
 * @returns {CustomSeriesOption}
 */
export function drawn(name, path, paint, z = 3) {
  return {
    type: 'custom',
    name,
    z,
    silent: true,
    coordinateSystem: 'none',
    data: [0],
    itemStyle: {color: paint.fill ?? paint.stroke},
    renderItem: () => ({type: 'path', shape: {pathData: path}, style: {fill: 'none', ...paint}}),
  };
}

/**
 * The path of an interval.
 * @param {number} xPx
 * @param {number} lowPx
 * @param {number} highPx
 */
export function whisker(xPx, lowPx, highPx, capPx = 4) {
  const cap = (/** @type {number} */ yPx) => `M${px(xPx - capPx)} ${px(yPx)}H${px(xPx + capPx)}`;
  return `M${px(xPx)} ${px(lowPx)}V${px(highPx)}${cap(lowPx)}${cap(highPx)}`;
}

/**
 * A line at zero, if the plot has values on both sides of it.
 * @param {Plot} plot
 * @param {Scale} scale
 */
export function zeroLine(plot, scale) {
  const path =
    scale === plot.y
      ? `M${plot.left} ${px(plot.yPx(0))}h${plot.width}`
      : `M${px(plot.xPx(0))} ${plot.top}v${plot.height}`;
  return scale.min < 0 ? [drawn('', path, {stroke: QUIET, lineWidth: 1})] : [];
}
