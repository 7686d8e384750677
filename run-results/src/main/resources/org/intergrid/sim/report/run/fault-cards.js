// The tables of faults and of lost work.

/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
/** @import {Detail, Loss} from './detail.js' */
/** @import {Explorer} from './explorer.js' */
/** @import {CostedFault, Fates} from './fault-costs.js' */
/** @import {Fault} from './faults.js' */
import {duration, moment, number, percent, slotHours} from '../kit/format.js';
import {figures} from '../kit/table.js';
import {WHOLE_RUN_NOTE} from './data.js';
import {listIn} from './detail.js';
import {costFaults} from './fault-costs.js';
import {around} from './slice.js';

/**
 * A figure of the jobs that were submitted during a fault, with the same for the rest of the run beside it.
 * @param {string} head
 * @param {(fates: Fates) => number | null} value
 * @param {(value: number | null) => string} format
 * @returns {Column<CostedFault>}
 */
const compared = (head, value, format) => ({
  head,
  value: ({during}) => value(during),
  show: ({during, otherwise}) =>
    value(during) === null ? '–' : `${format(value(during))} (${format(value(otherwise))})`,
});

/**
 * @param {Section} section
 * @param {CostedFault[]} faults
 * @param {Explorer} explorer
 */
function faultTable(section, faults, explorer) {
  /** @type {Array<Column<CostedFault>>} */
  const columns = [
    {head: 'Fault', value: fault => fault.kind, open: fault => explorer.open({...around(fault), site: fault.site})},
    {head: 'Where', value: fault => fault.where},
    figures('From', fault => fault.from, moment),
    figures('For', fault => fault.to - fault.from, duration),
    figures('Slot-hours down', fault => fault.slotTimeDown, slotHours),
    figures('Leases killed', fault => fault.killed),
    figures('Slot-hours wasted', fault => fault.wasted, slotHours),
    figures('Jobs submitted', fault => fault.during.jobs),
    compared('Not completed', ({jobs, completed}) => (jobs ? 1 - completed / jobs : null), percent),
    compared('Mean wait', ({completed, waited}) => (completed ? waited / completed : null), duration),
  ];
  section
    .card('Faults', 'wide')
    .note(
      'The last three columns are of the jobs submitted during the fault, in the grids that it touched. ' +
        'A grid with no jobs of its own stands for its borrowers. ' +
        'In brackets are those grids’ jobs from all other times. Faults that overlap share these jobs.' +
        WHOLE_RUN_NOTE,
    )
    .table(columns, {sortedBy: 'From', descending: false})
    .show(faults);
}

/**
 * @param {Section} section
 * @param {Loss[]} losses
 */
function lossTable(section, losses) {
  /** @type {Map<string, Loss[]>} */
  const byCause = new Map();
  losses.forEach(loss => listIn(byCause, loss.loss).push(loss));
  /** @type {Array<Column<[string, Loss[]]>>} */
  const columns = [
    {head: 'Cause', value: ([cause]) => cause},
    figures('Leases killed', ([, own]) => own.length),
    figures('Slot-hours wasted', ([, own]) => own.reduce((sum, {wasted}) => sum + wasted, 0), slotHours),
  ];
  section
    .card('Lost work', 'wide')
    .note(
      `Why sites took back ${number(losses.length)} of their leases. Work that a checkpoint kept is not wasted.${WHOLE_RUN_NOTE}`,
    )
    .table(columns, {sortedBy: 'Slot-hours wasted'})
    .show([...byCause]);
}

/**
 * @param {Section} section
 * @param {Fault[]} faults
 * @param {Detail} detail
 * @param {Explorer} explorer
 */
export function faultCards(section, faults, detail, explorer) {
  if (faults.length) {
    faultTable(section, costFaults(faults, detail), explorer);
  }
  if (detail.losses.length) {
    lossTable(section, detail.losses);
  }
}
