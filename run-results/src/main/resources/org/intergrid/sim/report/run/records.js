// Reads the records that DetailRecords and PartBuffer write, field for field. Times come out as seconds.

/** @import {Span} from './data.js' */
import {gridOf} from './data.js';

const [JOB, LEASE, CAPACITY] = [0, 1, 2];
const [STARTED, LOCAL, RAN_AT_HOME, UNUSUAL, DUE] = [4, 8, 16, 32, 64];
const LOST = 4;
const [FAILED, AWAY] = [4, 8];

/**
 * @typedef {{texts: string[], bytes: Uint8Array}} Part
 *
 * @typedef {object} Named Few records are ever asked for their id, so it is put together by {@link idOf}.
 * @property {string} owner
 * @property {number | string} label A number within the owner, or the whole id.
 *
 * @typedef {object} JobFields
 * @property {string} grid
 * @property {string} homeSite Empty for a request.
 * @property {string} user
 * @property {number} slotsRequested
 * @property {number} slots
 * @property {number} submit
 * @property {number | null} start
 * @property {number} end
 * @property {number | null} deadline
 * @property {string} outcome
 * @property {string} reason
 * @property {number} cost
 * @property {number} retries
 * @property {number} wasted
 * @property {number} keptRun
 * @property {Span[] | null} waits Given only if it lost a running attempt.
 * @typedef {Named & JobFields} Job
 *
 * @typedef {Named & {site: string, via: string[], slots: number, start: number, end: number, loss: string}} Lease
 * @typedef {{site: string, at: number, usable: number, state: 'working' | 'failed' | 'away'}} Capacity
 *
 * @typedef {Record<'grid' | 'id' | 'user' | 'state' | 'reason' | 'broker' | 'site', string>
 *   & {slots: number, attempts: number, submit: number, start: number | null, end: number}} BrokerJob
 *
 * @typedef {object} Visitor
 * @property {(job: Job) => void} [job]
 * @property {(lease: Lease) => void} [lease]
 * @property {(capacity: Capacity) => void} [capacity]
 * @property {(job: BrokerJob) => void} [brokerJob]
 */

/** @param {Named} record */
export const idOf = ({owner, label}) => (typeof label === 'string' ? label : `${owner}#${label}`);

/** @param {string[]} via Who held a lease with this path: 0 is a local job, 1 the site's own grid, and 2 another grid. */
export const holderOf = via => Math.min(via.length, 2);

/** @param {Job} job Its wait as the metrics count it, to the millisecond. */
export const waitOf = job =>
  job.start === null ? null : Math.round((job.start - job.keptRun - job.submit) * 1000) / 1000;

/** @param {Job} job The spans in which it was in a queue. */
export const queueSpellsOf = job => job.waits ?? [{from: job.submit, to: job.start ?? job.end}];

class PartReader {
  at = 0;
  lastTimeMs = 0;

  /** @param {Part} part */
  constructor({texts, bytes}) {
    this.texts = texts;
    this.bytes = bytes;
  }

  number() {
    let value = 0;
    // Shifts would stop at 32 bits.
    for (let scale = 1; ; scale *= 128) {
      const next = this.bytes[this.at++];
      value += (next & 127) * scale;
      if (!(next & 128)) {
        return value;
      }
    }
  }

  signed() {
    const negative = this.bytes[this.at] & 1;
    const value = this.number();
    return negative ? -(value + 1) / 2 : value / 2;
  }

  timeMs() {
    this.lastTimeMs += this.signed();
    return this.lastTimeMs;
  }

  text() {
    return this.texts[this.number()];
  }

  label() {
    const number = this.number();
    return number ? number - 1 : this.text();
  }
}

/**
 * @param {PartReader} from
 * @param {number} flags
 * @returns {Job}
 */
function readJob(from, flags) {
  const owner = from.text();
  const label = from.label();
  const user = from.text();
  const slots = from.number();
  const endMs = from.timeMs();
  const submitMs = endMs - from.signed();
  /** @type {Job} */
  const job = {
    owner,
    label,
    user,
    slots,
    slotsRequested: slots,
    grid: flags & LOCAL ? gridOf(owner) : owner,
    homeSite: flags & LOCAL ? owner : '',
    submit: submitMs / 1000,
    end: endMs / 1000,
    start: flags & STARTED ? (submitMs + from.signed()) / 1000 : null,
    deadline: flags & DUE ? (submitMs + from.signed()) / 1000 : null,
    outcome: 'completed',
    reason: '',
    cost: 0,
    retries: 0,
    wasted: 0,
    keptRun: 0,
    waits: null,
  };
  if (flags & UNUSUAL) {
    job.outcome = from.text();
    job.reason = from.text();
    job.slots = from.number();
    job.cost = from.number() / 1e6;
    job.retries = from.number();
    job.wasted = from.number() / 1000;
    job.keptRun = from.number() / 1000;
    for (let left = from.number(); left > 0; left--) {
      (job.waits ??= []).push({from: (submitMs + from.signed()) / 1000, to: (submitMs + from.signed()) / 1000});
    }
  }
  return job;
}

/** @type {string[]} */
const NO_PATH = [];

/**
 * @param {Job} job
 * @returns {Lease}
 */
const leaseAtHome = ({owner, label, slots, start, end, outcome, reason}) => ({
  owner,
  label,
  site: owner,
  via: NO_PATH,
  slots,
  start: start ?? end,
  end,
  loss: outcome === 'failed' ? reason : '',
});

/**
 * @param {PartReader} from
 * @param {number} flags
 * @returns {Lease}
 */
function readLease(from, flags) {
  const site = from.text();
  const via = [];
  for (let left = from.number(); left > 0; left--) {
    via.push(from.text());
  }
  const label = from.label();
  const slots = from.number();
  const endMs = from.timeMs();
  const start = (endMs - from.signed()) / 1000;
  return {
    owner: via[0] ?? site,
    label,
    site,
    via,
    slots,
    start,
    end: endMs / 1000,
    loss: flags & LOST ? from.text() : '',
  };
}

/**
 * @param {PartReader} from
 * @param {number} flags
 * @returns {Capacity}
 */
const readCapacity = (from, flags) => ({
  site: from.text(),
  at: from.timeMs() / 1000,
  usable: from.number(),
  state: flags & AWAY ? 'away' : flags & FAILED ? 'failed' : 'working',
});

/**
 * @param {PartReader} from
 * @param {number} flags
 * @returns {BrokerJob}
 */
function readBrokerJob(from, flags) {
  const [grid, id, user, state, reason, broker, site] = Array.from({length: 7}, () => from.text());
  const [slots, attempts, endMs] = [from.number(), from.number(), from.timeMs()];
  const submitMs = endMs - from.signed();
  const start = flags & STARTED ? (submitMs + from.signed()) / 1000 : null;
  return {
    grid,
    id,
    user,
    state,
    reason,
    broker,
    site,
    slots,
    attempts,
    submit: submitMs / 1000,
    start,
    end: endMs / 1000,
  };
}

/**
 * @param {Part} part
 * @param {Visitor} visitor
 */
export function readPart(part, visitor) {
  const from = new PartReader(part);
  while (from.at < part.bytes.length) {
    const flags = from.number();
    const kind = flags & 3;
    // Each record is read before the call, because the arguments of a skipped call are not evaluated.
    if (kind === JOB) {
      const job = readJob(from, flags);
      if (flags & RAN_AT_HOME) {
        visitor.lease?.(leaseAtHome(job));
      }
      visitor.job?.(job);
    } else if (kind === LEASE) {
      const lease = readLease(from, flags);
      visitor.lease?.(lease);
    } else if (kind === CAPACITY) {
      const capacity = readCapacity(from, flags);
      visitor.capacity?.(capacity);
    } else {
      const job = readBrokerJob(from, flags);
      visitor.brokerJob?.(job);
    }
  }
}
