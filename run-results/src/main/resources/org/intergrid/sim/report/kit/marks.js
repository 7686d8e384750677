// Marks spans of time, such as faults: as a strip above the plot for each kind, and as shading in it.

/** @import {Plot} from './plot.js' */
import {drawn, rectangle} from './plot.js';

/** @typedef {{kind: string, colour: string, from: number, to: number, text: string}} Mark */

const STRIP_PX = 7;
/** With more marks of a kind than this, their shading would hide the data. */
const MOST_SHADED = 12;
const MOST_IN_TIP = 4;

/** @param {Mark[]} marks */
const kindsOf = marks => [...new Set(marks.map(({kind}) => kind))].sort();

/** @param {Mark[]} marks */
export const markKeys = marks => kindsOf(marks).map(name => ({name, icon: 'path://M0 0H28V5H0Z'}));

/** @param {Mark[]} marks */
export const stripsHeight = marks => kindsOf(marks).length * STRIP_PX;

/**
 * @param {Mark[]} marks
 * @param {Plot} plot
 */
export function markSeries(marks, plot, shaded = true) {
  return kindsOf(marks).flatMap((kind, lane) => {
    const own = marks.filter(mark => mark.kind === kind).sort((one, other) => one.from - other.from);
    /** @type {Array<[left: number, right: number]>} */
    const stretches = [];
    for (const {from, to} of own) {
      const left = Math.max(plot.left, plot.xPx(from));
      const right = Math.max(left + 1.5, Math.min(plot.left + plot.width, plot.xPx(to)));
      const last = stretches.at(-1);
      if (last && left <= last[1]) {
        last[1] = Math.max(last[1], right);
      } else {
        stretches.push([left, right]);
      }
    }
    const path = (/** @type {number} */ top, /** @type {number} */ height) =>
      stretches.map(([left, right]) => rectangle(left, top, right - left, height)).join('');
    const fill = own[0].colour;
    const strip = drawn(kind, path(plot.top - (lane + 1) * STRIP_PX, STRIP_PX - 2), {fill});
    const shade = drawn(kind, path(plot.top, plot.height), {fill, opacity: 0.11}, 1);
    return shaded && stretches.length <= MOST_SHADED ? [strip, shade] : [strip];
  });
}

/**
 * A tooltip's lines for the marks under the pointer.
 * @param {Mark[]} marks
 * @param {Plot} plot
 * @param {number} xPx
 * @returns {Array<string | [string, string]>}
 */
export function markLines(marks, plot, xPx) {
  const here = marks.filter(({from, to}) => plot.xPx(from) - 2 <= xPx && xPx <= plot.xPx(to) + 2);
  const lines = here.slice(0, MOST_IN_TIP).map(({colour, text}) => /** @type {[string, string]} */ ([colour, text]));
  return here.length > MOST_IN_TIP ? [...lines, `and ${here.length - MOST_IN_TIP} more`] : lines;
}
