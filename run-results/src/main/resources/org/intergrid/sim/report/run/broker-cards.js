// Jobs that were submitted to brokers, each counted once however many attempts it took.

/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
/** @import {BrokerTotals} from './data.js' */
/** @import {BrokerJob} from './records.js' */
import {counted, duration, moment, number} from '../kit/format.js';
import {figures} from '../kit/table.js';

/**
 * Shows the totals at once.
 * @param {Section} section
 * @param {BrokerTotals} totals
 * @returns {(jobs: BrokerJob[]) => void} Adds the jobs themselves.
 */
export function brokerCards(section, totals) {
  const states = /** @type {const} */ (['done', 'refused', 'aborted', 'cancelled'])
    .filter(state => totals[state])
    .map(state => `${number(totals[state])} ${state}`);
  const card = section
    .card('Broker jobs', 'wide')
    .note(
      `${counted(totals.submitted, 'job')}: ${states.join(', ')}, with ${counted(totals.resubmissions, 'resubmission')}. ` +
        'Elsewhere in this report, each attempt counts as a request.',
    );
  /** @type {Array<Column<[string, number]>>} */
  const brokerColumns = [{head: 'Broker', value: ([name]) => name}, figures('Jobs done', ([, done]) => done)];
  if (totals.done) {
    section
      .card('Brokers', 'wide')
      .note('Which grid’s broker saw each job done.')
      .table(brokerColumns, {sortedBy: 'Jobs done'})
      .show(Object.entries(totals.done_by));
  }
  /** @type {Array<Column<BrokerJob>>} */
  const columns = [
    {head: 'Job', value: job => job.id},
    {head: 'Grid', value: job => job.grid},
    {head: 'User', value: job => job.user},
    {head: 'Broker', value: job => job.broker},
    {head: 'Site', value: job => job.site},
    figures('Slots', job => job.slots),
    figures('Submitted', job => job.submit, moment),
    figures('Wait', job => (job.start === null ? null : job.start - job.submit), duration),
    figures('Attempts', job => job.attempts),
    {head: 'State', value: job => job.state},
    {head: 'Reason', value: job => job.reason},
  ];
  return jobs => card.table(columns, {sortedBy: 'Submitted', descending: false}).show(jobs);
}
