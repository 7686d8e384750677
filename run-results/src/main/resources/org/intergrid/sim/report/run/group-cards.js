// The counts and metrics of every kind, grid, site, width and user.

/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
/** @import {Group} from './data.js' */
/** @import {Explorer} from './explorer.js' */
import {barFigure} from '../kit/bar-figure.js';
import {FORMATS, number, slotHours} from '../kit/format.js';
import {measureOf} from '../kit/measures.js';
import {figures} from '../kit/table.js';
import {DATA, GRIDS, SITES, groupsOf} from './data.js';
import {SHADES} from './palette.js';

const MOST_BARS = 20;
const MEASURE_NOTE =
  ' Counts of jobs and violated permissions are of the whole run. The rest is only of what is measured.';
const WAITS = ['p50_wait', 'mean_wait', 'p95_wait', 'p99_wait'];

/** The sets of columns that a table can show. Together they would be too wide to read. */
const COLUMN_SETS = {
  Main: [
    'slots',
    'submitted',
    'completed',
    'mean_wait',
    'p50_wait',
    'p95_wait',
    'p99_wait',
    'max_wait',
    'utilisation',
    'lent_slot_seconds',
    'borrowed_slot_seconds',
    'cost',
  ],
  Times: [
    'mean_wait',
    'mean_needless_wait',
    'mean_logged_wait',
    'mean_wait_of_logged',
    'mean_response',
    'awrt',
    'mean_bounded_slowdown',
    'makespan',
  ],
  Outcomes: [
    'submitted',
    'completed',
    'rejected',
    'timed_out',
    'cancelled',
    'failed',
    'missed_deadlines',
    'missed_deadline_share',
    'retries',
    'wasted_slot_seconds',
    'violated_permissions',
  ],
  Slots: [
    'slots',
    'utilisation',
    'owned_utilisation',
    'working_utilisation',
    'lent_slot_seconds',
    'borrowed_slot_seconds',
    'redirected_share',
    'borrowed_share',
  ],
};

/** Ranked groups have no order of their own, so the longest waits come first. */
const SORTS = [
  {
    title: 'Kinds',
    one: 'Kind',
    groups: groupsOf('kind'),
    ranked: false,
    note: 'Sites’ own local jobs, and requests to a grid.',
  },
  {
    title: 'Widths',
    one: 'Width',
    groups: groupsOf('width'),
    ranked: false,
    note: 'Jobs by the slots that they asked for.',
  },
  {
    title: 'Grids',
    one: 'Grid',
    groups: GRIDS,
    ranked: true,
    note: 'Jobs count for the grid that submitted them, and utilisation for the provider.',
  },
  {
    title: 'Sites',
    one: 'Site',
    groups: SITES,
    ranked: true,
    note: 'Each site’s own local jobs, and the use of its slots by anyone.',
  },
  {title: 'Users', one: 'User', groups: groupsOf('user'), ranked: true, note: 'Jobs by their grid and user.'},
].filter(({groups}) => groups.length);

/**
 * @param {string} key
 * @returns {Column<Group>}
 */
function columnOf(key) {
  const {label, quantity} = measureOf(key);
  const value = (/** @type {Group} */ group) => group.values[key] ?? null;
  return quantity === 'slot-time'
    ? figures(label.replace('slot time', 'slot-hours'), value, slotHours)
    : figures(label, value, FORMATS[quantity]);
}

/**
 * @param {Section} section
 * @param {typeof SORTS[0]} sort
 * @param {Explorer} explorer
 */
function groupTable(section, {title, one, groups, ranked, note}, explorer) {
  const card = section.card(title, 'wide').note(note + (DATA.measure ? MEASURE_NOTE : ''));
  const has = (/** @type {string} */ key) => groups.some(({values}) => values[key]);
  // Columns of zeros are left out, but that no job completed must show.
  const isShown = (/** @type {string} */ key) => has(key === 'completed' ? 'submitted' : key);
  const sets = Object.entries(COLUMN_SETS)
    .map(([name, keys]) => ({name, keys: keys.filter(isShown)}))
    .filter(({keys}, index) => keys.length || !index);
  /** @type {Column<Group>} */
  const names = {head: one, value: group => group.name};
  if (groups === GRIDS || groups === SITES) {
    names.open = ({name}) => explorer.open(groups === GRIDS ? {grid: name} : {site: name});
  }
  const columnsOf = (/** @type {number} */ index) => [names, ...sets[index].keys.map(columnOf)];
  const sortedBy = sets[0].keys.includes('mean_wait') ? 'Mean wait' : 'Utilisation';
  const table = card.table(columnsOf(0), ranked ? {sortedBy} : {});
  const menu = card.menu(
    'Columns',
    sets.map(({name}) => name),
    () => table.useColumns(columnsOf(menu.index)),
  );
  table.show(groups);
}

/** @param {Section} section */
function waitChart(section) {
  const meanWait = (/** @type {Group} */ group) => group.values.mean_wait ?? 0;
  const sorts = SORTS.map(sort => ({
    ...sort,
    groups: sort.groups.filter(({values}) => typeof values.mean_wait === 'number'),
  })).filter(({groups}) => groups.length > 1 && groups.some(meanWait));
  if (!sorts.length) {
    return;
  }
  const card = section.card('Waits by group', 'wide');
  const menu = card.menu(
    'By',
    sorts.map(({one}) => one),
    draw,
  );
  menu.offer(menu.choices, 'Grid');
  function draw() {
    const {one, groups, ranked} = sorts[menu.index];
    const drawn = (ranked ? groups.toSorted((a, b) => meanWait(b) - meanWait(a)) : groups).slice(0, MOST_BARS);
    const series = WAITS.map((key, index) => ({
      name: measureOf(key).label,
      colour: SHADES[index + 1],
      values: drawn.map(({values}) => [values[key] ?? null]),
    }));
    const by = one === 'Width' ? 'Slots asked for' : one;
    card.show(barFigure({by, names: drawn.map(({name}) => name), measure: 'Wait', quantity: 'duration', series}), {
      title: `Waits by ${one.toLowerCase()}`,
      note:
        `Over the ${DATA.measure ? 'measured ' : ''}jobs that completed.` +
        (drawn.length < groups.length
          ? ` These are the ${drawn.length} of ${number(groups.length)} with the longest mean waits.`
          : ''),
    });
  }
  draw();
}

/**
 * @param {Section} section
 * @param {Explorer} explorer
 */
export function groupCards(section, explorer) {
  waitChart(section);
  SORTS.forEach(sort => groupTable(section, sort, explorer));
}
