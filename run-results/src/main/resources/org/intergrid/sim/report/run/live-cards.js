// How the live actors did: grants, lag, and the nodes that died.
/** @import {Page, Tile} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
/** @import {NodeDeath} from './data.js' */
import {counted, duration, number, time} from '../kit/format.js';
import {DATA} from './data.js';

const milliseconds = (/** @type {number | null} */ seconds) => `${number(Math.round((seconds ?? 0) * 1000))}\u00a0ms`;

/** @returns {Array<Tile | false>} */
export function liveTiles() {
  const {live} = DATA;
  if (!live) {
    return [];
  }
  return [
    {
      label: 'Grants a second',
      value: number(live.grants_per_second),
      note: `${counted(live.grants, 'grant')} in ${duration(live.seconds)} of wall time`,
    },
    live.grant_mean !== null && {
      label: 'Grant latency',
      value: milliseconds(live.grant_p50),
      note:
        `median, in wall time; p99 ${milliseconds(live.grant_p99)}` +
        (live.speed > 1 ? `; adds ${duration(live.grant_mean * live.speed)} to a request’s wait` : ''),
    },
    live.lag_p50 !== null && {
      label: 'Lag',
      value: milliseconds(live.lag_p50),
      note: `median; p99 ${milliseconds(live.lag_p99)}, longest ${milliseconds(live.lag_max)}`,
    },
    live.unfinished > 0 && {
      label: 'Not ended',
      value: number(live.unfinished),
      note: 'jobs that count only in the use of slots',
    },
  ];
}

/** @param {Page} page */
export function deathCards(page) {
  const deaths = DATA.live?.deaths ?? [];
  /** @type {Array<Column<NodeDeath>>} */
  const columns = [
    {head: 'Node', value: ({node, address}) => `${node} (${address})`},
    {head: 'Died at', value: ({at}) => time(at)},
    {head: 'On the wall clock', value: ({died}) => died},
    {
      head: 'Replaced after',
      value: ({died, replaced}) =>
        replaced === null ? 'not before the end' : duration((Date.parse(replaced) - Date.parse(died)) / 1000),
    },
  ];
  if (deaths.length) {
    page
      .section('The cluster')
      .card('Nodes that died', 'wide')
      .note('The others took a dead node’s components after some seconds of wall time. Work there waited meanwhile.')
      .table(columns)
      .show(deaths);
  }
}
