// The table of every job, and the life of the one that is chosen.

/** @import {Card} from '../kit/card.js' */
/** @import {Column, Table} from '../kit/table.js' */
/** @import {Span} from './data.js' */
/** @import {Explorer, View} from './explorer.js' */
/** @import {Job, Lease} from './records.js' */
import {counted, duration, moment, money, slotHours, time} from '../kit/format.js';
import {figures} from '../kit/table.js';
import {DATA, WHOLE_RUN, groupsOf} from './data.js';
import {idOf, queueSpellsOf, waitOf} from './records.js';
import {around, nameOf} from './slice.js';

/**
 * @param {Card} card
 * @param {(id: string) => void} choose
 * @returns {View}
 */
export function jobTableView(card, choose) {
  /** @type {Array<Column<Job>>} */
  const columns = [
    {head: 'Job', value: idOf, open: job => choose(idOf(job))},
    {head: 'Grid', value: job => job.grid},
    ...(groupsOf('user').length ? [{head: 'User', value: (/** @type {Job} */ job) => job.user}] : []),
    figures('Slots', job => job.slotsRequested),
    figures('Submitted', job => job.submit, moment),
    figures('Wait', waitOf, duration),
    figures('Ended', job => job.end, moment),
    ...(DATA.metrics.retries ? [figures('Retries', (/** @type {Job} */ job) => job.retries)] : []),
    ...(DATA.metrics.cost ? [figures('Cost', (/** @type {Job} */ job) => job.cost, money)] : []),
    {head: 'Outcome', value: job => job.outcome},
    ...(DATA.reasons.length ? [{head: 'Reason', value: (/** @type {Job} */ job) => job.reason}] : []),
  ];
  /** @type {Table<Job> | undefined} */
  let table;
  return {
    gather: ({slice, detail, hasJob}) => ({
      finish() {
        card.empty('');
        card.note(
          `Every job of ${nameOf(slice)}. Search by id, grid, user, outcome or reason.` +
            (DATA.metrics.retries ? ' A wait lasts until the start of the last attempt.' : ''),
        );
        table ??= card.table(columns, {sortedBy: 'Wait'});
        table.show({forEach: visit => detail.scan(slice, [{job: job => hasJob(job) && visit(job)}])});
      },
    }),
  };
}

/** @param {Job} job */
const factsOf = job =>
  [
    `${idOf(job)}, ${job.homeSite ? `a local job of ${job.homeSite}` : `a request in ${job.grid}`}` +
      `${job.user ? ` by ${job.user}` : ''} for ${counted(job.slotsRequested, 'slot')}, was submitted at ${time(job.submit)}.`,
    job.start === null ? '' : `Its last attempt began to run at ${time(job.start)}.`,
    `It ended at ${time(job.end)}: ${job.outcome}${job.reason ? ` (${job.reason})` : ''}.`,
    job.deadline === null ? '' : `It was due at ${time(job.deadline)}.`,
    job.wasted ? `It wasted ${slotHours(job.wasted)} slot-hours.` : '',
    job.cost ? `It cost ${money(job.cost)}.` : '',
    '“intergrid explain” gives the reason for each step.',
  ]
    .filter(Boolean)
    .join(' ');

/** @typedef {Span & {what: string, lease?: Lease}} Step */

/**
 * @param {Card} card
 * @param {Explorer} explorer
 * @param {Card} gantt
 * @returns {View}
 */
export function jobLifeView(card, explorer, gantt) {
  card.root.hidden = true;
  const table = card.table(
    /** @type {Array<Column<Step>>} */ ([
      {head: 'What', value: step => step.what},
      {
        head: 'Site',
        value: step => step.lease?.site ?? '',
        open(step) {
          explorer.go({...around(step), site: step.lease?.site});
          gantt.root.scrollIntoView();
        },
      },
      {head: 'Via', value: step => step.lease?.via.join('>') ?? ''},
      figures('Slots', (/** @type {Step} */ step) => step.lease?.slots ?? null),
      figures('From', (/** @type {Step} */ step) => step.from, time),
      figures('To', (/** @type {Step} */ step) => step.to, time),
      figures('For', (/** @type {Step} */ step) => step.to - step.from, duration),
    ]),
    {sortedBy: 'From', descending: false},
  );
  return {
    followsJob: true,
    gather: ({slice, detail}) => ({
      finish() {
        card.root.hidden = !slice.job;
        if (!slice.job) {
          return;
        }
        /** @type {Step[]} */
        const steps = [];
        card.note(`This run has no job ${slice.job}.`);
        detail.scan(WHOLE_RUN, [
          {
            job(job) {
              if (idOf(job) === slice.job) {
                card.note(factsOf(job));
                steps.unshift(
                  ...queueSpellsOf(job)
                    .filter(({from, to}) => from < to)
                    .map(spell => ({...spell, what: 'Waited'})),
                );
              }
            },
            lease(lease) {
              if (idOf(lease) === slice.job) {
                const what = detail.isLost(lease)
                  ? `Held slots, and lost them${lease.loss ? `: ${lease.loss}` : ''}`
                  : 'Held slots';
                steps.push({from: lease.start, to: lease.end, what, lease});
              }
            },
          },
        ]);
        table.show(steps);
      },
    }),
  };
}
