// The bar that chooses a slice of the run, and the views that follow it.

/** @import {Mark} from '../kit/marks.js' */
/** @import {Detail} from './detail.js' */
/** @import {Fault} from './faults.js' */
/** @import {Job, Visitor} from './records.js' */
/** @import {Slice} from './slice.js' */
import {Menu, button, element} from '../kit/dom.js';
import {parseTime, time} from '../kit/format.js';
import {GRIDS, SITES, WHOLE_RUN, gridOf} from './data.js';
import {marksOf} from './faults.js';
import {EVERYTHING, around, fromFragment, jobFilter, toFragment, within} from './slice.js';

/**
 * @typedef {{slice: Slice, detail: Detail, faults: Fault[], marks: Mark[], hasJob: (job: Job) => boolean}} Scene
 *
 * @typedef {object} View
 * @property {(scene: Scene) => Visitor & {finish: () => void}} gather One pass over the detail serves all views.
 * @property {(marks: Mark[]) => void} [overview] Shows what it can without the detail.
 * @property {boolean} [followsJob]
 */

const MOST_SITES_IN_MENU = 2000;

/** @param {string} grid The sites to offer in a menu. If they are very many, a grid is chosen first. */
export function sitesIn(grid) {
  const names = SITES.map(({name}) => name);
  return grid ? names.filter(site => gridOf(site) === grid) : names.length > MOST_SITES_IN_MENU ? [] : names;
}

export class Explorer {
  /** @type {View[]} */
  views = [];
  slice = EVERYTHING;
  /** @type {Scene | null} */
  #scene = null;
  #bar;
  #grid;
  #site;
  #times;

  /** @param {HTMLElement} cards The bar goes above them. */
  constructor(cards) {
    this.#bar = element(null, 'div', 'toolbar');
    cards.before(this.#bar);
    this.#grid = new Menu(this.#bar, 'Grid', ['All grids', ...GRIDS.map(({name}) => name)], () =>
      this.go({grid: this.#grid.index ? this.#grid.choice : '', site: ''}),
    );
    this.#site = new Menu(this.#bar, 'Site', [], () => this.go({site: this.#site.index ? this.#site.choice : ''}));
    this.#times = {from: this.#timeInput('From'), to: this.#timeInput('To')};
    button(this.#bar, 'Zoom out', () => this.go(around(this.slice)));
    button(this.#bar, 'Whole run', () => this.go(WHOLE_RUN));
    this.status = element(this.#bar, 'p');
    this.status.role = 'status';
    this.#showSlice();
  }

  /** @param {string} label */
  #timeInput(label) {
    const input = element(element(this.#bar, 'label', '', label), 'input');
    input.addEventListener('change', () => {
      const [from, to] = [this.#times.from, this.#times.to].map(({value}) => parseTime(value));
      Object.values(this.#times).forEach(each => each.setCustomValidity(''));
      if (from !== null && to !== null && from < to) {
        this.go({from, to});
      } else {
        input.setCustomValidity(
          from === null || to === null ? 'Write a time like 2d6h or 90m.' : 'From must come before To.',
        );
        input.reportValidity();
      }
    });
    return input;
  }

  /**
   * @param {Detail} detail
   * @param {Fault[]} faults
   */
  start(detail, faults) {
    this.#scene = {slice: EVERYTHING, detail, faults, marks: [], hasJob: () => true};
    addEventListener('hashchange', () => this.#move(fromFragment(location.hash)));
    this.#move(fromFragment(location.hash), true);
  }

  /** @param {Partial<Slice>} change */
  go(change) {
    if (this.#scene) {
      const slice = within({...this.slice, ...change});
      history.pushState(null, '', toFragment(slice));
      this.#move(slice);
    }
  }

  /** @param {Partial<Slice>} change Goes to a slice from another section of the page. */
  open(change) {
    this.go({...EVERYTHING, ...change});
    this.#bar.parentElement?.scrollIntoView();
  }

  /** @type {(from: number, to: number) => void} */
  zoom = (from, to) => {
    // A drag is only as exact as a pixel, so its ends are put on round times.
    const step = [3600, 600, 60, 10, 1, 0.1, 0.01].find(length => length <= (to - from) / 40) ?? 0.001;
    this.go({from: Math.floor(from / step) * step, to: Math.ceil(to / step) * step});
  };

  /** @param {Slice} slice */
  #move(slice, first = false) {
    const onlyJob = !first && toFragment({...slice, job: ''}) === toFragment({...this.slice, job: ''});
    const before = this.#scene;
    if (before) {
      const samePlace = slice.grid === before.slice.grid && slice.site === before.slice.site;
      const hasJob = samePlace ? before.hasJob : jobFilter(slice, before.detail);
      this.slice = slice;
      this.#scene = {...before, slice, hasJob, marks: marksOf(before.faults, slice)};
      this.#showSlice();
      this.redraw(this.views.filter(view => !onlyJob || view.followsJob));
    }
  }

  #showSlice() {
    const {grid, site, from, to} = this.slice;
    this.#grid.list.selectedIndex = 1 + GRIDS.findIndex(({name}) => name === grid);
    this.#site.offer(['All sites', ...sitesIn(grid)], site);
    for (const [input, at] of /** @type {const} */ ([
      [this.#times.from, from],
      [this.#times.to, to],
    ])) {
      input.value = time(at);
      input.setCustomValidity('');
    }
    this.#bar
      .querySelectorAll(':scope > button, input, select')
      .forEach(control => control.toggleAttribute('disabled', !this.#scene));
  }

  /** @param {View[]} views */
  redraw(views) {
    const scene = this.#scene;
    if (scene) {
      const gatherers = views.map(view => view.gather(scene));
      scene.detail.scan(scene.slice, gatherers);
      gatherers.forEach(({finish}) => finish());
    }
  }
}
