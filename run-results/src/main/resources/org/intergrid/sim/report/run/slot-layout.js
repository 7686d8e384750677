// Numbers the slots of a site's leases for the Gantt chart, since sites count slots and never name them.

/** @import {Lease} from './records.js' */

/**
 * A lease's slots from the first up to, but not including, the end.
 * @typedef {{lease: Lease, first: number, end: number}} Box
 * @typedef {{first: number, end: number}} Gap
 */

/**
 * Takes the lowest gap that has room for all, so that a lease is in pieces only where it must be.
 * @param {Gap[]} gaps
 * @param {Lease} lease
 * @param {number} siteSlots
 */
function take(gaps, lease, siteSlots) {
  const at = Math.max(
    0,
    gaps.findIndex(({first, end}) => Math.min(end, siteSlots) - first >= lease.slots),
  );
  /** @type {Box[]} */
  const boxes = [];
  for (let wanted = lease.slots; wanted > 0;) {
    const gap = gaps[at];
    const end = Math.min(gap.end, gap.first + wanted);
    boxes.push({lease, first: gap.first, end});
    wanted -= end - gap.first;
    gap.first = end;
    if (gap.first === gap.end) {
      gaps.splice(at, 1);
    }
  }
  return boxes;
}

/**
 * @param {Gap[]} gaps
 * @param {Gap} freed
 */
function giveBack(gaps, {first, end}) {
  const above = gaps.findIndex(gap => gap.first >= end);
  const joinsBelow = above > 0 && gaps[above - 1].end === first;
  const joinsAbove = gaps[above].first === end;
  const joined = {first: joinsBelow ? gaps[above - 1].first : first, end: joinsAbove ? gaps[above].end : end};
  gaps.splice(joinsBelow ? above - 1 : above, Number(joinsBelow) + Number(joinsAbove), joined);
}

/**
 * @param {Lease[]} leases Each must have some length.
 * @param {number} siteSlots
 */
export function layOutSlots(leases, siteSlots) {
  const byStart = leases
    .map(lease => ({lease, boxes: /** @type {Box[]} */ ([])}))
    .sort((one, other) => one.lease.start - other.lease.start);
  const byEnd = byStart.toSorted((one, other) => one.lease.end - other.lease.end);
  const gaps = [{first: 0, end: Infinity}];
  let ended = 0;
  for (const next of byStart) {
    while (byEnd[ended].lease.end <= next.lease.start) {
      byEnd[ended++].boxes.forEach(box => giveBack(gaps, box));
    }
    next.boxes = take(gaps, next.lease, siteSlots);
  }
  return byStart.flatMap(({boxes}) => boxes);
}
