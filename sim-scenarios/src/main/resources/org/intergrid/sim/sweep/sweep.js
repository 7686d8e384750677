// Builds a sweep's report.

/** @import {Section} from '../report/kit/page.js' */
/** @import {Column} from '../report/kit/table.js' */
/** @import {Point, SweepMeasure} from './data.js' */
import {number, withInterval} from '../report/kit/format.js';
import {Page} from '../report/kit/page.js';
import {figures} from '../report/kit/table.js';
import {COMPARISONS, SORTS, acrossGroups, alongKey} from './charts.js';
import {DATA, MEASURES, VARIED, measureNamed, shortKey} from './data.js';

/**
 * @param {number} group
 * @param {SweepMeasure} measure
 * @returns {Array<Column<Point>>}
 */
function columnsOf(group, measure) {
  /** @type {(head: string, field: 'means' | 'differences', of: SweepMeasure) => Column<Point>} */
  const estimates = (head, field, {index, quantity}) => ({
    head,
    value: point => point.groups[group][field][index][0] ?? null,
    show: point =>
      field === 'differences' && point.isBaseline
        ? 'baseline'
        : withInterval(quantity, point.groups[group][field][index]),
  });
  /** @type {Array<Column<Point>>} */
  const against = [
    estimates('Difference', 'differences', measure),
    {head: 'Warning', value: point => (point.groups[group].flagged ? 'completed counts differ' : '')},
  ];
  return [
    ...DATA.factors.flatMap(({key, values, amounts}, factor) =>
      values[0]
        ? [
            {
              head: key,
              value: (/** @type {Point} */ point) => point.cells[factor],
              rank: amounts && ((/** @type {Point} */ point) => amounts[values.indexOf(point.cells[factor])]),
            },
          ]
        : [],
    ),
    figures('Runs', point => point.runs),
    estimates('Jobs completed', 'means', measureNamed('completed')),
    estimates(measure.label, 'means', measure),
    ...(DATA.baseline === null ? [] : against),
  ];
}

/** @param {Section} section */
function pointTable(section) {
  const card = section.card('Every point', 'wide').note(DATA.runsEach > 1 ? 'In brackets are 95% intervals.' : '');
  const changed = () => table.useColumns(columnsOf(groups.index, MEASURES[measures.index]));
  const measures = card.menu(
    'Measure',
    MEASURES.map(({label}) => label),
    changed,
  );
  const groups = card.menu('Group', DATA.groups, changed);
  const table = card.table(columnsOf(0, MEASURES[0]));
  table.show(DATA.points);
}

/** No legend or axis names a factor that has only one value. */
const SHARED = DATA.factors.flatMap(({key, values}, factor) =>
  values.length === 1 && values[0] ? [factor ? `${key}=${values[0]}` : `alternative ${values[0]}`] : [],
);

const planned = DATA.points.length * DATA.runsEach;
const lost = planned - DATA.points.reduce((sum, point) => sum + point.runs, 0);
const page = new Page(
  DATA.name,
  [
    DATA.settings.map(setting => `--set ${setting}`).join(' '),
    `A sweep with ${DATA.seeds} at every point`,
    DATA.groupsLeftOut ? `${number(DATA.groupsLeftOut)} more groups are only in points.csv` : '',
  ],
  `${[`Scenario ${DATA.name}`, ...SHARED, ...DATA.settings, DATA.seeds].join(', ')}.`,
);
page.tiles([
  {label: 'Points', value: number(DATA.points.length), note: VARIED.map(shortKey).join(' × ')},
  {label: 'Runs', value: number(planned), note: `${DATA.runsEach} at each point`},
  {label: 'Runs left out', value: number(lost), note: 'for an error or a failed audit', bad: lost > 0},
  {label: 'Baseline', value: DATA.baseline ?? 'none', note: DATA.baseline === null ? 'choose one with --baseline' : ''},
]);
if (DATA.problems.length) {
  page
    .section('Problems')
    .card('Runs that did not pass', 'wide')
    .table([{head: 'Run and cause', value: (/** @type {string} */ line) => line}])
    .show(DATA.problems);
}
const overall = page.section('Comparison');
COMPARISONS.forEach(comparison => alongKey(overall, comparison));
if (SORTS.length) {
  const byGroup = page.section('Groups');
  COMPARISONS.forEach(comparison => acrossGroups(byGroup, comparison));
}
pointTable(page.section('Figures'));
