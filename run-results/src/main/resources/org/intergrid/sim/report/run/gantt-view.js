// The Gantt chart of any site, over any span.

/** @import {Card} from '../kit/card.js' */
/** @import {Explorer, Scene, View} from './explorer.js' */
/** @import {Lease} from './records.js' */
import {counted, number} from '../kit/format.js';
import {SITES, gridOf, slotsOf} from './data.js';
import {sitesIn} from './explorer.js';
import {marksOf} from './faults.js';
import {TALLEST_PX, THINNEST_BOX_PX, ganttFigure} from './gantt-figure.js';
import {hasSite, nameOf} from './slice.js';
import {layOutSlots} from './slot-layout.js';

const MOST_BOXES = 30_000;

/**
 * The site of the slice that has had the most leases.
 * @param {Scene} scene
 */
function busiestSite({slice, detail}) {
  const work = (/** @type {{name: string}} */ {name}) => detail.leaseCounts.get(name) ?? 0;
  return (
    SITES.filter(({name}) => hasSite(slice, name))
      .toSorted((one, other) => work(other) - work(one))
      .at(0)?.name ?? ''
  );
}

/**
 * @param {Card} card
 * @param {Explorer} explorer
 * @returns {View}
 */
export function ganttView(card, explorer) {
  const sites = card.menu('Site', [], () =>
    explorer.slice.site ? explorer.go({site: sites.choice}) : explorer.redraw([view]),
  );
  const bands = card.menu('Slots', [], () => explorer.redraw([view]));

  /**
   * @param {Scene} scene
   * @param {string} site
   * @param {Lease[]} leases
   */
  function show(scene, site, leases) {
    const slice = {...scene.slice, site, grid: gridOf(site)};
    const all = layOutSlots(leases, slotsOf(site));
    const used = all.reduce((most, {end}) => Math.max(most, end), 0);
    const narrowest = all.reduce((least, {first, end}) => Math.min(least, end - first), used);
    const legible = (narrowest * TALLEST_PX) / THINNEST_BOX_PX;
    // The slots that were never used are left out if they would take most of the chart, or make its boxes thin.
    const top = slotsOf(site) <= Math.min(legible, 4 * used) ? Math.max(used, slotsOf(site)) : used;
    const whole = {first: 0, end: top};
    const choices = [
      whole,
      ...Array.from({length: top > legible ? Math.ceil(top / legible) : 0}, (_, index) => ({
        first: index * legible,
        end: Math.min(top, (index + 1) * legible),
      })),
    ];
    bands.offer(choices.map(({first, end}, index) => (index ? `${number(first)} to ${number(end)}` : 'All')));
    const band = choices[bands.index];
    const boxes = all.filter(({first, end}) => first < band.end && end > band.first);
    const sampled = boxes.length > MOST_BOXES || band.end - band.first > legible;
    card.show(ganttFigure({boxes, band, narrowest, sampled, marks: marksOf(scene.faults, slice)}, scene, explorer), {
      title: `Gantt chart: ${nameOf(slice)}`,
      note:
        `${counted(leases.length, 'lease')} on the site’s ${counted(slotsOf(site), 'slot')}. ` +
        (sampled
          ? 'They are too fine to draw apart, so each cell has the colour of the lease at its centre.'
          : 'Each box is a lease.'),
      hint: sampled
        ? `Drag to zoom${choices.length > 1 ? ', or choose some slots' : ''}.`
        : 'Click one for its job, or drag to zoom.',
    });
  }

  /** @type {View} */
  const view = {
    followsJob: true,
    gather(scene) {
      const {slice} = scene;
      const kept = !slice.site && sites.choice && hasSite(slice, sites.choice);
      const site = kept ? sites.choice : busiestSite(scene);
      const offered = sitesIn(slice.grid);
      sites.offer(offered.length ? offered : sitesIn(gridOf(site)), site);
      /** @type {Lease[]} */
      const leases = [];
      return {
        lease(lease) {
          if (lease.site === site && lease.slots && Math.max(lease.start, slice.from) < Math.min(lease.end, slice.to)) {
            leases.push(lease);
          }
        },
        finish() {
          if (leases.length) {
            show(scene, site, leases);
          } else {
            bands.offer([]);
            card.empty(site ? `Nothing ran at ${site} in this span.` : 'There are no sites here.');
          }
        },
      };
    },
  };
  return view;
}
