// Simulated waits beside those of the log.

/** @import {Card} from '../kit/card.js' */
/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
/** @import {Waits} from './data.js' */
import {barFigure} from '../kit/bar-figure.js';
import {duration, percent} from '../kit/format.js';
import {lineFigure} from '../kit/line-figure.js';
import {exactScale} from '../kit/scales.js';
import {COLOURS} from '../kit/style.js';
import {figures} from '../kit/table.js';
import {DATA} from './data.js';

/** @typedef {typeof DATA.fidelity[0]} Site */

const MOST_USERS = 15;
const BOTH = /** @type {const} */ ([
  {name: 'Logged', key: 'logged_wait', colour: COLOURS[7]},
  {name: 'Simulated', key: 'simulated_wait', colour: COLOURS[0]},
]);
const SITES = DATA.fidelity.toSorted((one, other) => other.jobs - one.jobs);
const SCORED = SITES.filter(({jobs}) => jobs > 0);

/**
 * @param {Card} card
 * @param {(site: Site, card: Card) => void} draw
 */
function bySite(card, draw) {
  const menu = card.menu(
    'Site',
    SCORED.map(({name}) => name),
    () => draw(SCORED[menu.index], card),
  );
  draw(SCORED[0], card);
}

/**
 * @param {string} by
 * @param {string[]} names
 * @param {Waits[]} rows
 * @param {boolean} lying
 */
const bars = (by, names, rows, lying) =>
  barFigure({
    by,
    names,
    lying,
    measure: 'Mean wait',
    quantity: 'duration',
    series: BOTH.map(({name, key, colour}) => ({name, colour, values: rows.map(row => [row[key]])})),
  });

/** @param {Section} section */
export function fidelityCards(section) {
  /** @type {Array<Column<Site>>} */
  const columns = [
    {head: 'Site', value: site => site.name},
    figures('Jobs', site => site.jobs),
    figures('Logged wait', site => site.logged_wait, duration),
    figures('Simulated', site => site.simulated_wait, duration),
    figures(
      'Error of the mean',
      site => site.mean_wait_error,
      share => ((share ?? 0) > 0 ? '+' : '') + percent(share),
    ),
    figures('Error by user', site => site.user_error, percent),
    figures('r', site => site.correlation),
    {head: 'Warning', value: ({warnings}) => (warnings.length ? `Far apart: ${warnings.join(', ')}` : '')},
  ];
  section
    .card('Fidelity', 'wide')
    .note('Over the completed jobs that have a logged wait.')
    .table(columns, {sortedBy: 'Jobs'})
    .show(SITES);
  if (!SCORED.length) {
    return;
  }

  bySite(section.card('Waits over time', 'wide'), ({name: site, by_time: periods, period}, card) => {
    const x = exactScale('Time of submission', 'duration', periods[0]?.from ?? 0, (periods.at(-1)?.from ?? 0) + period);
    const curves = BOTH.map(({name, key, colour}, symbol) => ({
      name,
      colour,
      symbol,
      dash: 0,
      points: periods.map(row => ({
        x: row.from + period / 2,
        label: `From ${duration(row.from)}`,
        estimate: [row[key]],
      })),
    }));
    card.show(lineFigure({x, y: 'Mean wait', quantity: 'duration', curves}), {
      title: `Logged and simulated waits over time: site ${site}`,
      note: `The mean wait of the jobs submitted in each ${duration(period)}.`,
    });
  });
  bySite(section.card('Waits by user', 'narrow'), (site, card) => {
    const users = site.by_user.slice(0, MOST_USERS);
    if (users.length) {
      card.show(
        bars(
          'User',
          users.map(({user}) => user),
          users,
          true,
        ),
        {
          title: `Logged and simulated waits by user: site ${site.name}`,
          note: 'The users whose total waits are furthest apart.',
        },
      );
    } else {
      card.empty('The log names no users.');
    }
  });
  bySite(section.card('Waits by width', 'narrow'), ({name, by_width: widths}, card) => {
    const names = widths.map(({min_slots: least, max_slots: most}) =>
      least === most ? `${most}` : `${least}–${most}`,
    );
    card.show(bars('Slots asked for', names, widths, false), {
      title: `Logged and simulated waits by width: site ${name}`,
      note: 'Mean waits, by the slots that jobs asked for.',
    });
  });
}
