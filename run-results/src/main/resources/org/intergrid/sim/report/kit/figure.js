// Lays a figure out for ECharts, with its legend, and for a saved file its heading too.

/** @import {EChartsOption, GraphicComponentOption, SeriesOption} from 'echarts' */
/** @import {Tip} from './dom.js' */
/** @import {Plot} from './plot.js' */
import {FONT, FONT_PX, INK, LINE_PX, QUIET, textWidth, wrap} from './style.js';

/**
 * @typedef {object} Figure
 * @property {Array<{name: string, icon?: string}>} legend A series without an icon shows its line and symbol.
 * @property {(room: Room) => Drawing} draw
 * @property {boolean} [fixed] Its series make no sense apart, so the legend does not hide them.
 * @property {(from: number, to: number) => void} [zoom] Takes the stretch of x that the user dragged over.
 *
 * @typedef {{width: number, top: number, hidden: Set<string>}} Room
 *
 * @typedef {object} Drawing
 * @property {{option: EChartsOption, bottom: number} | Plot} plot
 * @property {SeriesOption[]} series
 * @property {(xPx: number, yPx: number) => Tip | null} [tipAt]
 * @property {(xPx: number, yPx: number) => void} [clickAt]
 *
 * @typedef {{title: string, lines: string[]}} Heading
 */

const MARGIN_PX = 4;
const ICON_PX = 28;
const KEY_GAP_PX = 14;

/**
 * The legend is broken into rows here, so that its height is known and it needs no pager.
 * @param {Figure['legend']} keys
 * @param {number} width
 */
function legendRows(keys, width) {
  /** @type {Array<Figure['legend']>} */
  const rows = [];
  let used = Infinity;
  for (const key of keys) {
    const needed = ICON_PX + 5 + textWidth(key.name) + KEY_GAP_PX;
    if (used + needed > width) {
      rows.push([]);
      used = 0;
    }
    rows[rows.length - 1].push(key);
    used += needed;
  }
  return rows;
}

/**
 * @param {Heading} heading
 * @param {number} width
 */
function headingTexts({title, lines}, width) {
  /** @type {GraphicComponentOption[]} */
  const texts = [];
  let y = MARGIN_PX;
  for (const [index, paragraph] of [title, ...lines].entries()) {
    const font = index ? `${FONT_PX}px` : `bold ${FONT_PX + 3}px`;
    // A little room is left over, since another machine may have a wider font.
    for (const text of wrap(paragraph, 0.95 * width, font)) {
      texts.push({type: 'text', x: MARGIN_PX, y, style: {text, font: `${font} ${FONT}`, fill: index ? QUIET : INK}});
      y += index ? LINE_PX + 1 : LINE_PX + 6;
    }
  }
  return {texts, bottom: y + 6};
}

/**
 * @param {Figure} figure
 * @param {number} width
 * @param {Set<string>} hidden
 * @param {Heading} [heading] Given for a saved file, whose legend leaves out what is hidden.
 */
export function layOut(figure, width, hidden, heading) {
  const {texts, bottom} = heading ? headingTexts(heading, width) : {texts: [], bottom: MARGIN_PX};
  const rows = legendRows(
    figure.legend.filter(({name}) => !heading || !hidden.has(name)),
    width - 2 * MARGIN_PX,
  );
  const rowPx = LINE_PX + 4;
  const drawing = figure.draw({width, top: bottom + rows.length * rowPx + 10, hidden});
  const selected = Object.fromEntries([...hidden].map(name => [name, false]));
  /** @type {EChartsOption} */
  const option = {
    animation: false,
    backgroundColor: '#fff',
    textStyle: {fontFamily: FONT},
    graphic: texts,
    legend: rows.map((data, row) => ({
      data,
      selected,
      selectedMode: !figure.fixed,
      left: MARGIN_PX,
      top: bottom + row * rowPx,
      width: 2 * width,
      padding: 0,
      itemWidth: ICON_PX,
      itemHeight: 10,
      itemGap: KEY_GAP_PX,
      textStyle: {color: INK, fontSize: FONT_PX},
    })),
    ...drawing.plot.option,
    series: drawing.series,
  };
  return {option, drawing, height: Math.ceil(drawing.plot.bottom)};
}
