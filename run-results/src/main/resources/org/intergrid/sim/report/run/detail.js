// Every job and lease of the run. They stay packed and are read afresh for each view, so millions fit in memory.

/** @import {Span, StoredPart} from './data.js' */
/** @import {BrokerJob, Capacity, Job, Lease, Part, Visitor} from './records.js' */
import {idOf, readPart} from './records.js';

/**
 * A lease that its site took back, with its part of the slot time that its job wasted.
 * @typedef {Lease & {wasted: number}} Loss
 */

export class Detail {
  /** @type {Map<string, Capacity[]>} Each site's changes, in order. */
  capacities = new Map();
  /** @type {Map<string, number>} By site. */
  leaseCounts = new Map();
  /** @type {BrokerJob[]} */
  brokerJobs = [];
  /** @type {Loss[]} */
  losses = [];
  /** @type {Array<Part & Span>} */
  #parts = [];
  /** @type {Map<string, Loss[]>} Those of jobs whose own record has yet to come. */
  #openLosses = new Map();
  /** @type {Map<string, number>} For each job, when the last attempt that it lost was stopped. */
  #lostUntil = new Map();

  /**
   * Takes the next part.
   * @param {StoredPart} stored
   */
  add([{texts}, base64]) {
    const characters = atob(base64);
    const part = {texts, bytes: new Uint8Array(characters.length), from: Infinity, to: -Infinity};
    for (let at = 0; at < characters.length; at++) {
      part.bytes[at] = characters.charCodeAt(at);
    }
    const cover = (/** @type {number} */ from, /** @type {number} */ to) => {
      part.from = Math.min(part.from, from);
      part.to = Math.max(part.to, to);
    };
    readPart(part, {
      job: job => {
        cover(job.submit, job.end);
        if (this.#openLosses.size) {
          this.#closeLosses(job);
        }
      },
      lease: lease => {
        cover(lease.start, lease.end);
        this.leaseCounts.set(lease.site, (this.leaseCounts.get(lease.site) ?? 0) + 1);
        if (lease.loss) {
          const loss = {...lease, wasted: 0};
          this.losses.push(loss);
          listIn(this.#openLosses, idOf(lease)).push(loss);
        }
      },
      capacity: capacity => listIn(this.capacities, capacity.site).push(capacity),
      brokerJob: job => this.brokerJobs.push(job),
    });
    this.#parts.push(part);
  }

  /** @param {Job} job */
  #closeLosses(job) {
    const id = idOf(job);
    const losses = this.#openLosses.get(id) ?? [];
    this.#openLosses.delete(id);
    // A millisecond is added so that leases of no length have a share too.
    const weight = (/** @type {Lease} */ lease) => lease.slots * (lease.end - lease.start + 0.001);
    const total = losses.reduce((sum, loss) => sum + weight(loss), 0);
    for (const loss of losses) {
      loss.wasted = (job.wasted * weight(loss)) / total;
      // A DVE may run on without a part that it was growing by.
      const ranOn = job.start !== null && job.start < loss.end && job.outcome !== 'failed' && !job.waits;
      if (!ranOn) {
        this.#lostUntil.set(id, loss.end);
      }
    }
  }

  /** @param {Lease} lease Whether it was taken back, or was given up because another part of its attempt was. */
  isLost(lease) {
    return (
      lease.loss !== '' || (this.#lostUntil.size > 0 && lease.start < (this.#lostUntil.get(idOf(lease)) ?? -Infinity))
    );
  }

  /**
   * Visits the jobs and leases that touch a span.
   * @param {Span} span
   * @param {Visitor[]} visitors
   */
  scan({from, to}, visitors) {
    const jobVisits = visitors.flatMap(({job}) => job ?? []);
    const leaseVisits = visitors.flatMap(({lease}) => lease ?? []);
    /** @type {Visitor} */
    const all = {
      job: job => job.submit <= to && job.end >= from && jobVisits.forEach(visit => visit(job)),
      lease: leaseVisits.length
        ? lease => lease.start <= to && lease.end >= from && leaseVisits.forEach(visit => visit(lease))
        : undefined,
    };
    if (jobVisits.length + leaseVisits.length) {
      this.#parts.filter(part => part.from <= to && part.to >= from).forEach(part => readPart(part, all));
    }
  }

  /**
   * A site's capacity, as spans that reach to the end of time.
   * @param {string} site
   */
  capacitySpans(site) {
    return (this.capacities.get(site) ?? []).map((capacity, index, all) => ({
      ...capacity,
      from: capacity.at,
      to: all[index + 1]?.at ?? Infinity,
    }));
  }
}

/**
 * @template Item
 * @param {Map<string, Item[]>} lists
 * @param {string} key
 */
export function listIn(lists, key) {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
