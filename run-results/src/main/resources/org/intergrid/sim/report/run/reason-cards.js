// Why jobs did not complete.

/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
import {barFigure} from '../kit/bar-figure.js';
import {figures} from '../kit/table.js';
import {DATA} from './data.js';
import {UNFINISHED} from './palette.js';

const MOST_BARS = 10;

/** @param {Section} section */
export function reasonCards(section) {
  const rows = DATA.reasons.slice(0, MOST_BARS);
  const series = UNFINISHED.filter(({name}) => rows.some(({outcome}) => outcome === name)).map(kind => ({
    ...kind,
    values: rows.map(({outcome, jobs}) => (outcome === kind.name ? [jobs] : [])),
  }));
  const names = rows.map(({reason}) => reason);
  const card = section.card('Rejections by reason', 'wide');
  card.show(barFigure({by: 'Reason', names, measure: 'Jobs', quantity: 'count', series, lying: true, oneEach: true}), {
    title: 'Jobs that did not complete, by reason: all grids',
    note:
      (rows.length < DATA.reasons.length
        ? `The ${rows.length} commonest of ${DATA.reasons.length} reasons.`
        : 'Every job that did not complete.') +
      (names.some(reason => /\bN|N\b/.test(reason)) ? ' N stands for any number.' : ''),
  });
  /** @type {Array<Column<typeof rows[0]>>} */
  const columns = [
    {head: 'Reason', value: row => row.reason},
    {head: 'Outcome', value: row => row.outcome},
    figures('Jobs', row => row.jobs),
  ];
  if (rows.length < DATA.reasons.length) {
    card.table(columns, {sortedBy: 'Jobs'}).show(DATA.reasons);
  }
}
