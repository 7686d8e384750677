// A sweep's report. An estimate is [mean, low, high], [mean] or [].
'use strict';

const LABELS = {awrt: 'AWRT', mean_wait_of_logged: 'Mean wait of logged jobs'};
const MOST_SERIES = 16;
const MOST_TABLE_ROWS = 500;
const FLAG = 'Completed counts differ from the baseline’s, so these means are over different jobs';

function formatOf(key) {
  if (key.startsWith('custom_')) {
    return Format.number;
  }
  if (/wait|awrt|makespan|response/.test(key)) {
    return Format.duration;
  }
  return /utilisation|share/.test(key) ? Format.percent : Format.number;
}

const allMeasures = DATA.measures.map((key, index) => ({
  key, index, format: formatOf(key),
  label: LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll('_', ' '),
}));
const measureOf = key => allMeasures.find(measure => measure.key === key);

// The menus open on the mean wait, and leave out what is zero or missing everywhere.
const measures = [measureOf('mean_wait'), ...allMeasures.filter(({key, index}) =>
  key !== 'mean_wait' && DATA.points.some(point => point.groups.some(group => group.means[index][0])))];

// Column 0 is the alternative, and the rest are the varied keys.
const valuesOf = column => [...new Set(DATA.points.map(point => point.cells[column]))];
const columns = DATA.headings.map((_, column) => column).filter(column => valuesOf(column).length > 1);
const variedKeys = columns.filter(column => column > 0);

// A key's last word will do in a legend, unless another key ends in it too.
function shortKey(column) {
  const lastWord = key => key.split('.').pop();
  const word = lastWord(DATA.headings[column]);
  return DATA.headings.filter(key => lastWord(key) === word).length === 1 ? word : DATA.headings[column];
}

function nameOf(point, shown = columns) {
  const parts = shown.map(column => (column ? `${shortKey(column)}=` : '') + point.cells[column]);
  return parts.join(', ') || DATA.name;
}

const VIEWS = [
  {field: 'means', title: 'Means', points: DATA.points, label: measure => measure.label},
  ...(DATA.baseline === null ? [] : [{
    field: 'differences', title: `Difference from ${DATA.baseline}`,
    points: DATA.points.filter(point => !point.isBaseline), label: measure => `${measure.label}, difference`,
  }]),
].filter(view => view.points.length);

// Adds the drop-downs, and draws once they all have a choice and whenever one changes.
function withMenus(card, menus, draw) {
  const chosen = {};
  const names = Object.keys(menus);
  for (const name of names) {
    card.select(name, menus[name], index => {
      chosen[name] = index;
      if (Object.keys(chosen).length === names.length) {
        draw(chosen);
      }
    });
  }
}

function explain(card, view, groups, seriesCount) {
  const flagged = view.points.filter(point => groups.some(group => point.groups[group].flagged));
  const named = flagged.slice(0, 4).map(point => nameOf(point)).join('; ') + (flagged.length > 4 ? '; and more' : '');
  card.note([
    view.field === 'means' ? 'Whiskers are 95% intervals.' : 'Paired by seed. A 95% interval that crosses zero shows no clear effect.',
    view.field === 'differences' && flagged.length ? `${FLAG}: ${named}.` : '',
    seriesCount > MOST_SERIES ? `The first ${MOST_SERIES} of ${seriesCount} series are drawn.` : '',
  ].join(' '));
}

// A chart's y axis, and its estimates. Times are put in one unit, so that the ticks are round.
function scaleOf(view, measure, groups) {
  const estimate = (point, group) => point.groups[group][view.field][measure.index];
  const largest = view.points.flatMap(point => groups.flatMap(group => estimate(point, group)))
    .reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const [unit] = (measure.format === Format.duration && TIME_UNITS.find(([length]) => largest >= 3 * length)) || [1];
  return {
    y: view.label(measure),
    yFormat: value => measure.format(value === null ? null : value * unit),
    of: (point, group) => (estimate(point, group).length ? estimate(point, group).map(value => value / unit) : [null]),
  };
}

function drawCurves(card, view, measure, group, column) {
  const values = valuesOf(column);
  const numeric = values.every(value => /^-?\d*\.?\d+$/.test(value));
  const {y, yFormat, of} = scaleOf(view, measure, [group]);
  const curves = new Map();
  for (const point of view.points) {
    const name = nameOf(point, columns.filter(other => other !== column));
    const at = numeric ? Number(point.cells[column]) : values.indexOf(point.cells[column]);
    curves.set(name, [...(curves.get(name) ?? []), [at, ...of(point, group)]]);
  }
  const series = [...curves].slice(0, MOST_SERIES)
    .map(([name, points]) => ({name, points: points.sort((one, other) => one[0] - other[0])}));
  card.lines({
    x: DATA.headings[column], y, yFormat, series,
    ...(numeric ? {xFormat: String, xAxis: {boundaryGap: ['4%', '4%']}} : {categories: values}),
  });
  explain(card, view, [group], curves.size);
}

// One cluster of bars for each of the groups, and in it a bar for each point.
function drawBars(card, view, measure, groups) {
  const {y, yFormat, of} = scaleOf(view, measure, groups);
  card.bars({
    categories: groups.map(group => DATA.groups[group].replace(/^grid:/, '')),
    y, yFormat,
    series: view.points.slice(0, MOST_SERIES).map(point => ({
      name: nameOf(point), colour: COLOURS[DATA.points.indexOf(point) % COLOURS.length],
      values: groups.map(group => of(point, group)),
    })),
  });
  explain(card, view, groups, view.points.length);
}

const measureMenu = {Measure: measures.map(measure => measure.label)};

function comparison(view) {
  const card = Page.card(view.title, '', {wide: variedKeys.length > 0});
  const along = variedKeys.length ? {Along: variedKeys.map(column => DATA.headings[column])} : {};
  withMenus(card, {...measureMenu, Group: DATA.groups, ...along}, ({Measure, Group, Along}) => {
    if (variedKeys.length) {
      drawCurves(card, view, measures[Measure], Group, variedKeys[Along]);
    } else {
      drawBars(card, view, measures[Measure], [Group]);
    }
  });
}

function byGrid(view, grids) {
  const card = Page.card(`${view.title}, by grid`, '', {wide: true});
  withMenus(card, measureMenu, ({Measure}) => drawBars(card, view, measures[Measure], grids));
}

function table() {
  const more = DATA.points.length > MOST_TABLE_ROWS || DATA.groupsLeftOut > 0;
  const card = Page.card('Every point', more ? 'Some points or grids are only in points.csv.' : '', {wide: true});
  const shown = DATA.headings.map((_, column) => column).filter(column => DATA.points[0].cells[column]);
  const compared = DATA.baseline !== null;
  withMenus(card, {...measureMenu, Group: DATA.groups}, ({Measure, Group}) => {
    const measure = measures[Measure];
    const cell = (estimates, {index, format}) => withInterval(format, ...estimates[index]);
    card.table(
      [...shown.map(column => DATA.headings[column]), 'Runs', 'Jobs completed', measure.label,
        ...(compared ? ['Difference', ''] : [])],
      DATA.points.slice(0, MOST_TABLE_ROWS).map(point => {
        const {means, differences, flagged} = point.groups[Group];
        const against = [point.isBaseline ? 'baseline' : cell(differences, measure), flagged ? 'completed counts differ' : ''];
        return [...shown.map(column => point.cells[column]), point.runs,
          cell(means, measureOf('completed')), cell(means, measure), ...(compared ? against : [])];
      }));
  });
}

const planned = DATA.points.length * DATA.runsEach;
const lost = planned - DATA.points.reduce((sum, point) => sum + point.runs, 0);
Page.header(DATA.name, `A sweep with ${DATA.seeds} at every point`);
Page.tiles([
  {label: 'Points', value: Format.number(DATA.points.length), note: columns.map(shortKey).join(' × ')},
  {label: 'Runs', value: Format.number(planned), note: `${DATA.runsEach} at each point`},
  {label: 'Runs left out', value: Format.number(lost), note: 'for an error or a failed audit', bad: lost > 0},
  {label: 'Baseline', value: DATA.baseline ?? 'none', note: DATA.baseline === null ? 'choose one with --baseline' : ''},
]);
if (DATA.problems.length) {
  Page.section('Problems');
  Page.card('Runs that did not pass', '', {wide: true}).table(['Run and cause'], DATA.problems.map(line => [line]));
}
Page.section('Comparison');
VIEWS.forEach(comparison);
const grids = DATA.groups.map((_, group) => group).filter(group => DATA.groups[group].startsWith('grid:'));
if (grids.length > 1) {
  Page.section('Grids');
  VIEWS.forEach(view => byGrid(view, grids));
}
Page.section('Figures');
table();
