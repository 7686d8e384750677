// A sweep's charts: a measure along a varied key, and across the groups of one sort.

/** @import {Section} from '../report/kit/page.js' */
/** @import {Point, SweepMeasure} from './data.js' */
/** @import {Series} from './series.js' */
import {barFigure} from '../report/kit/bar-figure.js';
import {lineFigure} from '../report/kit/line-figure.js';
import {exactScale, logScale} from '../report/kit/scales.js';
import {DATA, MEASURES, VARIED, groupName, nameOf, settingName, shortKey} from './data.js';
import {SeriesChooser} from './series.js';

/** @typedef {{field: 'means' | 'differences', title: string, points: Point[]}} Comparison */

/** @type {Comparison[]} */
export const COMPARISONS = [{field: 'means', title: 'Means', points: DATA.points}];
if (DATA.baseline !== null && DATA.points.some(point => !point.isBaseline)) {
  COMPARISONS.push({
    field: 'differences',
    title: `Difference from ${DATA.baseline}`,
    points: DATA.points.filter(point => !point.isBaseline),
  });
}

const MOST_GROUPS_DRAWN = 25;
const MOST_NAMED = 4;

/** @param {string[]} names */
const someOf = names => names.slice(0, MOST_NAMED).join('; ') + (names.length > MOST_NAMED ? '; and more' : '');

/**
 * @param {Comparison} comparison
 * @param {SweepMeasure} measure
 */
const axisTitle = ({field}, {label}) => (field === 'means' ? label : `${label}, difference`);

/**
 * @param {Comparison} comparison
 * @param {SweepMeasure} measure
 * @param {string} subject The group or groups that are drawn.
 * @param {{series: Series[], held: string[]}} drawn
 * @param {number[]} groups
 */
function captionOf({field}, measure, subject, {series, held}, groups) {
  const points = series.flatMap(each => each.points);
  const flagged = someOf(
    points.filter(point => groups.some(group => point.groups[group].flagged)).map(point => nameOf(point)),
  );
  // A run that the baseline lost is missing from the differences too.
  const used = field === 'means' ? points : [...points, ...DATA.points.filter(point => point.isBaseline)];
  const short = someOf(
    used
      .filter(({runs}) => runs < DATA.runsEach)
      .map(point => `${nameOf(point) || DATA.name} has ${point.runs} of ${DATA.runsEach}`),
  );
  const hasGaps = points.some(point => groups.some(group => !point.groups[group][field][measure.index].length));
  const hasIntervals = points.some(point => groups.some(group => point.groups[group][field][measure.index].length > 1));
  const only = series.length === 1 && series[0].name !== DATA.name ? [series[0].name] : [];
  const where = [...only, ...held].join(', ');
  return {
    title: `${measure.label}${field === 'means' ? '' : `, difference from ${DATA.baseline}`}: ${subject}${where && ` (${where})`}`,
    note: [
      DATA.runsEach === 1
        ? 'One run at each point.'
        : field === 'means'
          ? 'Means over the seeds.'
          : 'Mean differences, paired by seed.',
      hasIntervals &&
        (field === 'means'
          ? 'Whiskers are 95% intervals.'
          : 'Whiskers are 95% intervals; one that crosses zero shows no clear effect.'),
      flagged && `Completed counts differ from the baseline’s, so these means are over different jobs: ${flagged}.`,
      short && `Runs that failed are left out: ${short}.`,
      hasGaps && 'Where nothing is drawn there may be no value, as when no job completed.',
    ]
      .filter(Boolean)
      .join(' '),
  };
}

/**
 * @param {number} factor
 * @param {boolean} log
 */
function scaleAlong(factor, log) {
  const key = shortKey(factor);
  const {quantity = 'number', amounts = []} = DATA.factors[factor];
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const margin = (high - low || 1) / 20;
  return log ? logScale(key, quantity, amounts) : exactScale(key, quantity, low - margin, high + margin);
}

/**
 * Amounts are drawn to scale and joined by curves. Other values have no distances between them, so they get bars.
 * @param {Section} section
 * @param {Comparison} comparison
 */
export function alongKey(section, comparison) {
  const card = section.card(comparison.title, COMPARISONS.length > 1 ? 'narrow' : 'wide');
  const keys = VARIED.filter(factor => factor > 0);
  const measures = card.menu(
    'Measure',
    MEASURES.map(({label}) => label),
    draw,
  );
  const groups = card.menu('Group', DATA.groups, draw);
  const alongMenu = card.menu(
    'Along',
    keys.map(factor => DATA.factors[factor].key),
    draw,
  );
  const scales = card.menu('Scale', [], draw);
  const chooser = new SeriesChooser(card, draw);

  function draw() {
    const [measure, group, along] = [MEASURES[measures.index], groups.index, keys.at(alongMenu.index)];
    const factor = DATA.factors[along ?? 0];
    const {amounts} = factor;
    scales.offer(amounts?.every(amount => amount > 0) ? ['Linear', 'Logarithmic'] : []);
    const drawn = chooser.split(comparison.points, {along, dashes: amounts !== undefined});
    const estimateOf = (/** @type {Point | undefined} */ point) =>
      point?.groups[group][comparison.field][measure.index] ?? [];
    const [y, quantity] = [axisTitle(comparison, measure), measure.quantity];
    const caption = captionOf(comparison, measure, groupName(DATA.groups[group]), drawn, [group]);
    if (along !== undefined && shortKey(along) !== factor.key) {
      caption.note += ` The x axis is ${factor.key}.`;
    }
    if (along !== undefined && amounts) {
      const curves = drawn.series.map(series => ({
        ...series,
        points: series.points.map(point => ({
          x: amounts[factor.values.indexOf(point.cells[along])],
          label: settingName(along, point.cells[along]),
          estimate: estimateOf(point),
        })),
      }));
      if (curves.length > 1 && curves.some(({points}) => points.some(({estimate}) => estimate.length > 1))) {
        caption.note += ' Curves are set slightly apart.';
      }
      card.show(lineFigure({x: scaleAlong(along, scales.index === 1), y, quantity, curves}), caption);
      return;
    }
    const cell = along ?? 0;
    const names = factor.values.filter(value => comparison.points.some(point => point.cells[cell] === value));
    const series = drawn.series.map(({name, colour, points}) => ({
      name,
      colour,
      values: names.map(value => estimateOf(points.find(point => point.cells[cell] === value))),
    }));
    const by = along === undefined ? 'Alternative' : shortKey(along);
    card.show(
      barFigure({
        by,
        names: names.map(name => name || DATA.name),
        measure: y,
        quantity,
        series,
        oneEach: along === undefined,
      }),
      caption,
    );
  }
  draw();
}

/** The sorts that have several groups, with the places of those. */
export const SORTS = ['grid', 'site', 'width', 'user', 'kind']
  .map(sort => ({sort, groups: DATA.groups.flatMap((name, group) => (name.startsWith(`${sort}:`) ? [group] : []))}))
  .filter(({groups}) => groups.length > 1);

/**
 * @param {Section} section
 * @param {Comparison} comparison
 */
export function acrossGroups(section, comparison) {
  const card = section.card(`${comparison.title}, by group`, 'wide');
  const measures = card.menu(
    'Measure',
    MEASURES.map(({label}) => label),
    draw,
  );
  const sorts = card.menu(
    'By',
    SORTS.map(({sort}) => sort),
    draw,
  );
  const pages = card.menu('Groups', [], draw);
  const chooser = new SeriesChooser(card, draw);

  function draw() {
    const [measure, {sort, groups: all}] = [MEASURES[measures.index], SORTS[sorts.index]];
    const nameAt = (/** @type {number} */ group) => DATA.groups[group].slice(sort.length + 1);
    const pageAt = (/** @type {number} */ page) => all.slice(page * MOST_GROUPS_DRAWN, (page + 1) * MOST_GROUPS_DRAWN);
    pages.offer(
      Array.from({length: Math.ceil(all.length / MOST_GROUPS_DRAWN)}, (_, page) => pageAt(page).map(nameAt)).map(
        names => `${names[0]} to ${names.at(-1)}`,
      ),
    );
    const groups = pageAt(pages.index);
    const drawn = chooser.split(comparison.points, {dashes: false});
    const series = drawn.series.map(({name, colour, points: [point]}) => ({
      name,
      colour,
      values: groups.map(group => point.groups[group][comparison.field][measure.index]),
    }));
    const by = sort === 'width' ? 'Slots asked for' : sort[0].toUpperCase() + sort.slice(1);
    card.show(
      barFigure({
        by,
        names: groups.map(nameAt),
        measure: axisTitle(comparison, measure),
        quantity: measure.quantity,
        series,
      }),
      captionOf(comparison, measure, `each ${sort}`, drawn, groups),
    );
  }
  draw();
}
