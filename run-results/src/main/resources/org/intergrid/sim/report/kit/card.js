// One titled part of a report: its menus, a figure that can be saved, and a table.

/** @import {Figure} from './figure.js' */
/** @import {Column} from './table.js' */
import {Chart} from './chart.js';
import {Menu, button, element} from './dom.js';
import {saveSvg} from './svg-file.js';
import {Table} from './table.js';

/** A narrow figure suits a column of a paper, and a wide one a page. */
const SAVED_WIDTH_PX = {narrow: 540, wide: 820};

/**
 * @typedef {object} Caption
 * @property {string} title A saved file has this in place of the card's, so it names the group or place too.
 * @property {string} note
 * @property {string} [hint] How to work the chart. It is not saved.
 */

export class Card {
  /** @type {Chart | null} */
  #chart = null;
  /** @type {Caption} */
  #caption = {title: '', note: ''};
  #menus;
  #save;
  #note;
  #picture;
  #empty;

  /**
   * @param {HTMLElement} parent
   * @param {string} title
   * @param {'narrow' | 'wide'} size
   * @param {string} source Which run or sweep this is, for saved figures.
   */
  constructor(parent, title, size, source) {
    this.root = element(parent, 'article', `card ${size}`);
    const top = element(this.root, 'div', 'top');
    element(top, 'h3', '', title);
    this.#menus = element(top, 'div', 'menus');
    this.#save = button(top, 'Save SVG', () => {
      if (this.#chart?.figure) {
        const heading = {title: this.#caption.title, lines: [source, this.#caption.note]};
        saveSvg(this.#chart.figure, this.#chart.hidden, heading, SAVED_WIDTH_PX[size]);
      }
    });
    this.#note = element(this.root, 'p', 'note');
    this.#picture = element(this.root, 'div', 'chart');
    this.#empty = element(this.root, 'p', 'empty');
    this.#save.hidden = this.#picture.hidden = true;
  }

  /** @param {string} text */
  note(text) {
    this.#note.textContent = text;
    return this;
  }

  /**
   * @param {string} label
   * @param {string[]} choices
   * @param {() => void} changed
   */
  menu(label, choices, changed) {
    return new Menu(this.#menus, label, choices, changed);
  }

  /**
   * @param {Figure} figure
   * @param {Caption} caption
   */
  show(figure, caption) {
    this.#caption = caption;
    this.note(`${caption.note} ${caption.hint ?? ''}`.trim());
    this.#empty.textContent = '';
    this.#save.hidden = this.#picture.hidden = false;
    this.#chart ??= new Chart(this.#picture);
    this.#chart.show(figure);
  }

  /** @param {string} text Why there is no figure. */
  empty(text) {
    this.note('');
    this.#empty.textContent = text;
    this.#save.hidden = this.#picture.hidden = true;
  }

  /**
   * @template Row
   * @param {Array<Column<Row>>} columns
   * @param {{sortedBy?: string, descending?: boolean}} [order]
   */
  table(columns, order) {
    return new Table(this.root, columns, order);
  }
}
