// A heat map of how full each site or grid was, which leads to any one of them.

/** @import {Card} from '../kit/card.js' */
/** @import {Figure} from '../kit/figure.js' */
/** @import {Explorer, Scene, View} from './explorer.js' */
import {duration, number, percent, time} from '../kit/format.js';
import {markKeys, markLines, markSeries, stripsHeight} from '../kit/marks.js';
import {Plot, drawn, mostLines, sideLabels} from '../kit/plot.js';
import {timeScale} from '../kit/scales.js';
import {LINE_PX} from '../kit/style.js';
import {SITES, gridOf, slotsOf} from './data.js';
import {listIn} from './detail.js';
import {marksOf} from './faults.js';
import {Bins, Level, stretchesOf} from './levels.js';
import {SHADES} from './palette.js';
import {nameOf} from './slice.js';

const MOST_ROWS = 50;
const CLASSES = SHADES.map((_, index) => `${(100 * index) / SHADES.length}–${(100 * (index + 1)) / SHADES.length}%`);

/** @typedef {{name: string, sites: string[], slots: number, used: Level}} Row */

/**
 * @param {Scene} scene
 * @param {{by: 'Site' | 'Grid', rows: Row[], bins: Bins}} map
 * @param {Explorer} explorer
 * @returns {Figure}
 */
function useFigure({slice, faults}, {by, rows, bins}, explorer) {
  const marks = marksOf(faults, {...slice, site: ''});
  const shares = rows.map(({used, slots}) => used.means().map(mean => mean / slots));
  const names = rows.map(({name}) => name);
  const rowOf = new Map(rows.flatMap(({sites}, row) => sites.map(site => /** @type {const} */ ([site, row]))));
  return {
    fixed: true,
    zoom: explorer.zoom,
    legend: [...CLASSES.map(name => ({name, icon: 'rect'})), ...markKeys(marks)],
    draw({width, top}) {
      const rowPx = Math.max(LINE_PX * mostLines(sideLabels(names, width)) - 1, Math.min(26, 200 / rows.length));
      const plot = new Plot(
        timeScale(slice.from, slice.to),
        {title: by, names},
        {width, top: top + stripsHeight(marks), height: rowPx * rows.length},
      );
      const paths = SHADES.map(() => '');
      shares.forEach((own, row) => {
        const shades = own.map(share => Math.min(SHADES.length, Math.ceil(share * SHADES.length - 1e-9)) - 1);
        for (const {value, first, end} of stretchesOf(shades)) {
          paths[value] += plot.box(bins.edges[first], bins.edges[end], row + 0.04, row + 0.96);
        }
      });
      const down = markKeys(marks).flatMap(({name}) => {
        const own = marks.filter(({kind, site}) => kind === name && rowOf.has(site));
        const path = own.map(({site, from, to}) =>
          plot.box(from, to, (rowOf.get(site) ?? 0) + 0.36, (rowOf.get(site) ?? 0) + 0.64, 1.5),
        );
        return own.length ? [drawn(name, path.join(''), {fill: own[0].colour}, 4)] : [];
      });
      return {
        plot,
        series: [
          ...paths.map((path, shade) => drawn(CLASSES[shade], path, {fill: SHADES[shade]})),
          ...down,
          ...markSeries(marks, plot, false),
        ],
        tipAt(xPx, yPx) {
          const [row, bin] = [Math.floor(plot.yAt(yPx)), bins.indexOf(plot.xAt(xPx))];
          const own = marks.filter(({site}) => !site || rowOf.get(site) === row);
          const use = `${percent(shares[row][bin])} of ${number(rows[row].slots)} slots`;
          return {title: names[row], lines: [`${use}, from ${time(bins.edges[bin])}`, ...markLines(own, plot, xPx)]};
        },
        clickAt(_, yPx) {
          const name = names[Math.floor(plot.yAt(yPx))];
          explorer.go(by === 'Site' ? {site: name} : {grid: name});
        },
      };
    },
  };
}

/**
 * @param {Card} card
 * @param {Explorer} explorer
 * @returns {View}
 */
export function useView(card, explorer) {
  const pages = card.menu('Rows', [], () => explorer.redraw([view]));
  /** @type {View} */
  const view = {
    gather(scene) {
      const {slice} = scene;
      const sites = SITES.map(({name}) => name).filter(
        site => slotsOf(site) && (!slice.grid || gridOf(site) === slice.grid),
      );
      const by = sites.length > MOST_ROWS && new Set(sites.map(gridOf)).size > 1 ? 'Grid' : 'Site';
      /** @type {Map<string, string[]>} */
      const members = new Map();
      sites.forEach(site => listIn(members, by === 'Grid' ? gridOf(site) : site).push(site));
      const names = [...members.keys()];
      pages.offer(
        names.flatMap((name, index) =>
          index % MOST_ROWS ? [] : [`${name} to ${names[Math.min(index + MOST_ROWS, names.length) - 1]}`],
        ),
      );
      const bins = new Bins(slice, 200);
      const rows = [...members]
        .slice(pages.index * MOST_ROWS, (pages.index + 1) * MOST_ROWS)
        .map(([name, own]) => ({
          name,
          sites: own,
          slots: own.reduce((sum, site) => sum + slotsOf(site), 0),
          used: new Level(bins),
        }));
      const levels = new Map(rows.flatMap(row => row.sites.map(site => /** @type {const} */ ([site, row.used]))));
      return {
        lease: ({site, start, end, slots}) => levels.get(site)?.add(start, end, slots),
        finish() {
          if (!rows.length) {
            card.empty('There are no slots here.');
            return;
          }
          card.show(useFigure(scene, {by, rows, bins}, explorer), {
            title: `Use by ${by.toLowerCase()}: ${nameOf({...slice, site: ''})}`,
            note:
              `The share of each ${by.toLowerCase()}’s slots in use, as a mean over ${duration(bins.width)}. White is idle.` +
              (rows.length < names.length ? ` These are ${rows.length} of ${number(names.length)}.` : ''),
            hint: 'Click a row to open it.',
          });
        },
      };
    },
  };
  return view;
}
