// A table that sorts, searches and pages. It keeps only the rows up to its page, so it suits millions.

import {button, element} from './dom.js';
import {byName, number} from './format.js';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} head
 * @property {(row: Row) => string | number | null} value
 * @property {(row: Row) => number} [rank] What it is sorted by, if not its value.
 * @property {(row: Row) => string} [show] A column with this is of figures. One without is text, and is searched.
 * @property {(row: Row) => void} [open] What a click on the cell does.
 */

/**
 * @template Row
 * @typedef {{forEach: (visit: (row: Row) => void) => void}} Rows
 */

const PAGE_ROWS = 15;
const MOST_WITHOUT_SEARCH = 5;
/** With more rows than this, a search waits for a pause in the typing. */
const MOST_SEARCHED_AT_ONCE = 50_000;

/**
 * A column of figures.
 * @template Row
 * @param {string} head
 * @param {(row: Row) => number | null} value
 * @param {(value: number | null) => string} format
 * @returns {Column<Row>}
 */
export const figures = (head, value, format = number) => ({head, value, show: row => format(value(row))});

/** @template Row */
export class Table {
  /** @type {Rows<Row>} */
  #rows = [];
  #rowCount = 0;
  #first = 0;
  #typing = 0;
  #columns;
  #sortedBy;
  #descending;
  #search;
  #headRow;
  #body;
  #pager;

  /**
   * @param {HTMLElement} parent
   * @param {Array<Column<Row>>} columns
   * @param {{sortedBy?: string, descending?: boolean}} order By default, rows keep the order in which they come.
   */
  constructor(parent, columns, {sortedBy, descending = true} = {}) {
    this.#columns = columns;
    this.#sortedBy = columns.find(({head}) => head === sortedBy);
    this.#descending = descending;
    const root = element(parent, 'div', 'pager');
    const table = element(element(parent, 'div', 'rows'), 'table');
    this.#headRow = element(element(table, 'thead'), 'tr');
    this.#body = element(table, 'tbody');
    this.#search = Object.assign(element(root, 'input'), {type: 'search', placeholder: 'Search', ariaLabel: 'Search'});
    this.#search.addEventListener('input', () => this.#typed());
    this.#pager = {
      root,
      count: element(root, 'span', 'count'),
      previous: button(root, 'Previous', () => this.#turnTo(this.#first - PAGE_ROWS)),
      next: button(root, 'Next', () => this.#turnTo(this.#first + PAGE_ROWS)),
    };
  }

  /** @param {Rows<Row>} rows */
  show(rows) {
    this.#rows = rows;
    this.#turnTo(0);
  }

  /** @param {Array<Column<Row>>} columns The rows keep their order. */
  useColumns(columns) {
    this.#columns = columns;
    this.#turnTo(this.#first);
  }

  /** @param {Column<Row>} column */
  #sort(column) {
    this.#descending = column.head === this.#sortedBy?.head ? !this.#descending : column.show !== undefined;
    this.#sortedBy = column;
    this.#turnTo(0);
  }

  #typed() {
    clearTimeout(this.#typing);
    if (this.#rowCount > MOST_SEARCHED_AT_ONCE) {
      this.#typing = setTimeout(() => this.#turnTo(0), 250);
    } else {
      this.#turnTo(0);
    }
  }

  /**
   * The first rows that have every word of the search, and how many have. A row whose name is just
   * what was typed comes first, and those with no value to sort by come last.
   * @param {number} wanted
   */
  #find(wanted) {
    const typed = this.#search.value.trim();
    const words = typed
      .split(/\s+/)
      .filter(Boolean)
      .map(word => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i'));
    const texts = this.#columns.filter(({show}) => !show);
    const sign = this.#descending ? -1 : 1;
    /** @typedef {{row: Row, rank: number, key: string | number}} Found */
    const compare = (/** @type {Found} */ one, /** @type {Found} */ other) =>
      one.rank - other.rank ||
      sign *
        (typeof one.key === 'number' && typeof other.key === 'number'
          ? one.key - other.key
          : byName(`${one.key}`, `${other.key}`));
    /** @type {Found[]} */
    let best = [];
    /** @type {Found | undefined} */
    let worst;
    let count = 0;
    this.#rowCount = 0;
    this.#rows.forEach(row => {
      this.#rowCount++;
      if (words.length && !words.every(word => texts.some(({value}) => word.test(`${value(row) ?? ''}`)))) {
        return;
      }
      count++;
      const key = this.#sortedBy ? (this.#sortedBy.rank ?? this.#sortedBy.value)(row) : 0;
      const found = {
        row,
        key: key ?? 0,
        rank: typed && this.#columns[0].value(row) === typed ? 0 : key === null ? 2 : 1,
      };
      if ((!worst || compare(found, worst) < 0) && best.push(found) > 2 * wanted) {
        best = best.sort(compare).slice(0, wanted);
        worst = best.at(-1);
      }
    });
    return {
      count,
      rows: best
        .sort(compare)
        .slice(0, wanted)
        .map(({row}) => row),
    };
  }

  /** @param {number} first */
  #turnTo(first) {
    this.#first = first;
    const {count, rows} = this.#find(first + PAGE_ROWS);
    this.#showHeads();
    this.#body.replaceChildren();
    rows.slice(first).forEach(row => this.#addRow(row));
    const {root, count: counter, previous, next} = this.#pager;
    root.hidden = this.#rowCount <= MOST_WITHOUT_SEARCH && !this.#search.value;
    counter.textContent = count ? `${number(first + 1)}–${number(rows.length)} of ${number(count)}` : 'Nothing matches';
    previous.hidden = next.hidden = count <= PAGE_ROWS;
    previous.disabled = first === 0;
    next.disabled = rows.length === count;
  }

  #showHeads() {
    const focused = [...this.#headRow.children].findIndex(cell => cell.contains(document.activeElement));
    this.#headRow.replaceChildren();
    this.#columns.forEach((column, index) => {
      const cell = element(this.#headRow, 'th', column.show ? '' : 'text');
      cell.ariaSort = column.head === this.#sortedBy?.head ? (this.#descending ? 'descending' : 'ascending') : null;
      const sorter = button(cell, column.head, () => this.#sort(column));
      if (index === focused) {
        sorter.focus();
      }
    });
  }

  /** @param {Row} row */
  #addRow(row) {
    const line = element(this.#body, 'tr');
    for (const {value, show, open} of this.#columns) {
      const text = show ? show(row) : `${value(row) ?? ''}`;
      const cell = element(line, 'td', show ? '' : text.length > 32 ? 'text long' : 'text', open ? '' : text);
      if (open && text) {
        button(cell, text, () => open(row), 'link');
      }
    }
  }
}
