// Slots in use, jobs waiting and jobs that did not complete, over time.

/** @import {Card} from '../kit/card.js' */
/** @import {Layer} from '../kit/step-figure.js' */
/** @import {Count} from './data.js' */
/** @import {Explorer, View} from './explorer.js' */
import {duration, moment, number} from '../kit/format.js';
import {stepFigure} from '../kit/step-figure.js';
import {INK, QUIET} from '../kit/style.js';
import {DATA, SITES, UNFINISHED_NOTE, WHOLE_RUN, gridOf} from './data.js';
import {Bins, Level, Peaks, stepsOf} from './levels.js';
import {LENT, LOCAL_JOBS, OWN_GRID, RENTED, REQUESTS, UNFINISHED} from './palette.js';
import {holderOf, queueSpellsOf} from './records.js';
import {hasSite, nameOf, whoseJobs} from './slice.js';

const MOST_BINS = 300;
const ZOOM_HINT = 'Drag to zoom.';

/** @type {Array<Omit<Layer, 'values'>>} The first three are in the order of {@link holderOf}. */
const SLOT_LAYERS = [
  LOCAL_JOBS,
  OWN_GRID,
  LENT,
  RENTED,
  {name: 'Working slots', colour: QUIET, line: 'dashed'},
  {name: 'Borrowed from peers', colour: INK, line: 'solid'},
];

/**
 * The layers that have anything in them.
 * @param {Array<Omit<Layer, 'values'>>} layers
 * @param {number[][]} values
 */
const filled = (layers, values) =>
  values.map((own, index) => ({...layers[index], values: own})).filter(layer => layer.values.some(value => value > 0));

/** @param {Count[]} keys */
function overviewOf(keys) {
  const {overview} = DATA;
  const width = overview.bucket_ms / 1000;
  const edges = [...overview.working.map((_, bin) => DATA.origin_ms / 1000 + bin * width), WHOLE_RUN.to];
  return {edges, values: keys.map(key => overview[key]), means: `Each step is the mean over ${duration(width)}.`};
}

/**
 * @param {Card} card
 * @param {Explorer} explorer
 * @returns {View}
 */
export function utilisationView(card, {zoom}) {
  const what = 'Slots in use, stacked by who holds them.';
  return {
    overview(marks) {
      const {edges, values, means} = overviewOf(['local', 'own_grid', 'lent', 'working']);
      card.show(
        stepFigure({
          y: 'Slots, mean',
          edges,
          layers: filled(
            SLOT_LAYERS.filter(layer => layer !== RENTED),
            values,
          ),
          marks,
        }),
        {title: 'Utilisation over time: all grids', note: `${what} ${means}`},
      );
    },
    gather({slice, detail, marks}) {
      const bins = new Bins(slice, MOST_BINS);
      const levels = SLOT_LAYERS.map(() => new Level(bins));
      const [, , , rented, working, borrowed] = levels;
      // A cloud's idle slots would flatten the chart of the whole federation.
      const clouds = new Set(slice.grid ? [] : DATA.clouds);
      SITES.filter(({name}) => hasSite(slice, name) && !clouds.has(gridOf(name)))
        .flatMap(({name}) => detail.capacitySpans(name))
        .forEach(({from, to, usable}) => working.add(from, to, usable));
      return {
        lease({site, via, start, end, slots}) {
          if (clouds.size && clouds.has(gridOf(site))) {
            rented.add(start, end, slots);
          } else if (hasSite(slice, site)) {
            levels[holderOf(via)].add(start, end, slots);
          } else if (!slice.site && via[0] === slice.grid) {
            borrowed.add(start, end, slots);
          }
        },
        finish() {
          const {exact, edges, values} = stepsOf(bins, levels);
          card.show(
            stepFigure({y: exact ? 'Slots' : 'Slots, mean', edges, layers: filled(SLOT_LAYERS, values), marks, zoom}),
            {
              title: `Utilisation over time: ${nameOf(slice)}`,
              note:
                what +
                (exact ? '' : ` Each step is the mean over ${duration(bins.width)}.`) +
                (clouds.size ? ' Working slots leave clouds out.' : ''),
              hint: ZOOM_HINT,
            },
          );
        },
      };
    },
  };
}

/**
 * @param {Card} card
 * @param {Explorer} explorer
 * @returns {View}
 */
export function queueView(card, {zoom}) {
  const what = `Jobs that are submitted and not running.${UNFINISHED_NOTE}`;
  const meanLayers = [LOCAL_JOBS, REQUESTS].map(({name, colour}) => ({name: `${name}, mean`, colour}));
  return {
    overview(marks) {
      const {edges, values, means} = overviewOf(['waiting_local', 'waiting_requests']);
      card.show(stepFigure({y: 'Jobs waiting, mean', edges, layers: filled(meanLayers, values), marks}), {
        title: 'Queues over time: all grids',
        note: `${what} ${means} Peaks are higher.`,
      });
    },
    gather({slice, marks, hasJob}) {
      const bins = new Bins(slice, MOST_BINS);
      const [local, requests, peaks] = [new Level(bins), new Level(bins), new Peaks(bins)];
      return {
        job(job) {
          for (const {from, to} of hasJob(job) ? queueSpellsOf(job) : []) {
            (job.homeSite ? local : requests).add(from, to, 1);
            peaks.add(from, to);
          }
        },
        finish() {
          const {byBin, highest, highestAt} = peaks.find();
          if (!highest) {
            card.empty(`No job waited.${UNFINISHED_NOTE}`);
            return;
          }
          const {exact, edges, values} = stepsOf(bins, [local, requests]);

          /** @type {Layer[]} */
          const layers = exact
            ? filled(
                [LOCAL_JOBS, REQUESTS].map(kind => ({...kind, outlined: true})),
                values,
              )
            : [...filled(meanLayers, values), {name: 'Peak', colour: INK, line: 'solid', values: byBin}];
          card.show(stepFigure({y: 'Jobs waiting', edges, layers, marks, zoom}), {
            title: `Queues over time: ${nameOf(slice)}`,
            note:
              `${what} ${exact ? '' : `Each step has the mean and the peak over ${duration(bins.width)}. `}` +
              `The peak is ${number(highest)}, at ${moment(highestAt)}.${whoseJobs(slice)}`,
          });
        },
      };
    },
  };
}

/**
 * @param {Card} card
 * @param {Explorer} explorer
 * @returns {View}
 */
export function unfinishedView(card, {zoom}) {
  return {
    gather({slice, marks, hasJob}) {
      const bins = new Bins(slice, 100);
      const counts = UNFINISHED.map(() => new Array(bins.count).fill(0));
      let total = 0;
      return {
        job(job) {
          if (job.outcome !== 'completed' && job.end <= slice.to && hasJob(job)) {
            counts[UNFINISHED.findIndex(({name}) => name === job.outcome)][bins.indexOf(job.end)]++;
            total++;
          }
        },
        finish() {
          if (!total) {
            card.empty('Every job that ended was completed.');
            return;
          }
          const y = `Jobs in each ${duration(bins.width)}`;
          card.show(stepFigure({y, edges: bins.edges, layers: filled(UNFINISHED, counts), marks, zoom}), {
            title: `Jobs that did not complete: ${nameOf(slice)}`,
            note: `${number(total)} in all, by when and how they ended.${whoseJobs(slice)}`,
          });
        },
      };
    },
  };
}
