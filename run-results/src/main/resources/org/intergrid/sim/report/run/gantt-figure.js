// A site's leases as boxes over time and slots. Where they are too many or too thin to see, it samples them.

/** @import {Figure} from '../kit/figure.js' */
/** @import {Explorer, Scene} from './explorer.js' */
/** @import {Lease} from './records.js' */
/** @import {Box, Gap} from './slot-layout.js' */
/** @import {Mark} from '../kit/marks.js' */
import {counted, duration, time} from '../kit/format.js';
import {markKeys, markLines, markSeries, stripsHeight} from '../kit/marks.js';
import {Plot, drawn} from '../kit/plot.js';
import {exactScale, timeScale} from '../kit/scales.js';

import {stretchesOf} from './levels.js';
import {LENT, LOCAL_JOBS, LOST, OWN_GRID} from './palette.js';
import {holderOf, idOf} from './records.js';

export const TALLEST_PX = 900;
export const THINNEST_BOX_PX = 3;
const SAMPLE_COLUMNS = 400;
const SAMPLE_ROWS = 120;
const CHOSEN = '#e6007e';
const HOLDERS = [LOCAL_JOBS, OWN_GRID, LENT, LOST];

/**
 * @typedef {object} Gantt
 * @property {Box[]} boxes
 * @property {Gap} band The slots that are shown.
 * @property {number} narrowest The fewest slots of any box.
 * @property {boolean} sampled
 * @property {Mark[]} marks
 */

/**
 * Gives each cell the holder at its centre, and joins equal neighbours.
 * @param {Plot} plot
 * @param {Scene['slice']} span
 * @param {Gap} band
 * @param {Array<Box & {holder: number}>} boxes
 */
function sampledPaths(plot, {from, to}, band, boxes) {
  const rows = Math.min(SAMPLE_ROWS, band.end - band.first);
  const [cellTime, cellSlots] = [(to - from) / SAMPLE_COLUMNS, (band.end - band.first) / rows];
  const cells = Array.from({length: rows}, () => new Int8Array(SAMPLE_COLUMNS).fill(-1));
  const columnAt = (/** @type {number} */ at) => Math.max(0, Math.round((at - from) / cellTime));
  const rowAt = (/** @type {number} */ slot) => Math.max(0, Math.round((slot - band.first) / cellSlots));
  for (const {lease, first, end, holder} of boxes) {
    cells.slice(rowAt(first), rowAt(end)).forEach(row => row.fill(holder, columnAt(lease.start), columnAt(lease.end)));
  }
  const paths = HOLDERS.map(() => '');
  cells.forEach((own, row) => {
    const low = band.first + row * cellSlots;
    for (const {value, first, end} of stretchesOf(own)) {
      paths[value] += plot.box(from + first * cellTime, from + end * cellTime, low, low + cellSlots);
    }
  });
  return paths;
}

/**
 * @param {Lease} lease
 * @param {boolean} lost
 */
const describe = (lease, lost) => [
  `${counted(lease.slots, 'slot')} from ${time(lease.start)}, for ${duration(lease.end - lease.start)}`,
  ...(lease.via.length > 1 ? [`via ${lease.via.join('>')}`] : []),
  ...(lost ? [`Lost: ${lease.loss || 'another part of its attempt was'}`] : []),
];

/**
 * @param {Gantt} gantt
 * @param {Scene} scene
 * @param {Explorer} explorer
 * @returns {Figure}
 */
export function ganttFigure({boxes, band, narrowest, sampled, marks}, {slice, detail}, explorer) {
  const held = boxes.map(({lease, first, end}) => ({
    lease,
    first,
    end,
    holder: detail.isLost(lease) ? HOLDERS.indexOf(LOST) : holderOf(lease.via),
  }));
  const chosen = slice.job ? held.filter(({lease}) => idOf(lease) === slice.job) : [];
  const holders = HOLDERS.filter((_, holder) => held.some(box => box.holder === holder));
  const slots = band.end - band.first;
  const height = sampled
    ? THINNEST_BOX_PX * SAMPLE_ROWS
    : Math.max(240, Math.min(TALLEST_PX, (THINNEST_BOX_PX * slots) / narrowest));
  const y = {...exactScale('Slots', 'count', band.first, band.end), ...(slots <= 8 ? {step: 1} : {})};
  return {
    zoom: explorer.zoom,
    legend: [...holders.map(({name}) => ({name, icon: 'rect'})), ...markKeys(marks)],
    draw({width, top, hidden}) {
      const plot = new Plot(timeScale(slice.from, slice.to), y, {width, top: top + stripsHeight(marks), height});
      const pathOf = (/** @type {Box[]} */ some, leastWidthPx = 0.7) =>
        some.map(({lease, first, end}) => plot.box(lease.start, lease.end, first, end, leastWidthPx)).join('');
      const isRoomy = (/** @type {Box} */ {lease}) => !sampled && plot.xPx(lease.end) - plot.xPx(lease.start) > 3;
      const samples = sampled ? sampledPaths(plot, slice, band, held) : [];
      const series = holders.flatMap(({name, colour}) => {
        const holder = HOLDERS.findIndex(each => each.name === name);
        // A sample might miss a lost attempt, so those are always drawn.
        if (sampled && name !== LOST.name) {
          return [drawn(name, samples[holder], {fill: colour})];
        }
        const own = held.filter(box => box.holder === holder);
        const z = name === LOST.name ? 4 : 3;
        // An outline would hide a small box.
        return [
          drawn(name, pathOf(own.filter(isRoomy)), {fill: colour, stroke: '#fff', lineWidth: 0.6}, z),
          drawn(
            name,
            pathOf(
              own.filter(box => !isRoomy(box)),
              name === LOST.name ? 2 : 0.7,
            ),
            {fill: colour},
            z + 0.5,
          ),
        ];
      });
      const boxAt = (/** @type {number} */ xPx, /** @type {number} */ yPx) => {
        const [slot, at] = [plot.yAt(yPx), plot.xAt(xPx)];
        const row = held.filter(
          ({first, end, holder}) => first <= slot && slot < end && !hidden.has(HOLDERS[holder].name),
        );
        const near = (/** @type {number} */ reach) =>
          row.find(({lease}) => lease.start - reach <= at && at < lease.end + reach);
        return near(0) ?? near(plot.xAt(xPx + 2) - at);
      };
      return {
        plot,
        series: [
          ...series,
          drawn('', pathOf(chosen, 2), {stroke: CHOSEN, lineWidth: 2.5}, 6),
          ...markSeries(marks, plot),
        ],
        tipAt(xPx, yPx) {
          const [box, faults] = [boxAt(xPx, yPx), markLines(marks, plot, xPx)];
          if (box) {
            return {title: idOf(box.lease), lines: [...describe(box.lease, HOLDERS[box.holder] === LOST), ...faults]};
          }
          return faults.length ? {title: duration(plot.xAt(xPx)), lines: faults} : null;
        },
        clickAt(xPx, yPx) {
          const box = boxAt(xPx, yPx);
          explorer.go({job: box ? idOf(box.lease) : ''});
        },
      };
    },
  };
}
