// The frame of a report: its header, its tiles of figures, and its sections of cards.

import {Card} from './card.js';
import {button, element} from './dom.js';

/** @typedef {{label: string, value: string, note: string, bad?: boolean}} Tile */

/** @returns {unknown} What the writer of the page put in it. */
export const pageData = () => JSON.parse(document.getElementById('data')?.textContent ?? 'null');

export class Page {
  #source;
  #contents;
  #main;

  /**
   * @param {string} title
   * @param {string[]} lines
   * @param {string} source Which run or sweep this is, for saved figures.
   */
  constructor(title, lines, source) {
    const header = element(document.body, 'header');
    element(header, 'h1', '', title);
    lines.filter(Boolean).forEach(line => element(header, 'p', '', line));
    this.#source = source;
    this.#contents = element(header, 'nav');
    this.#main = element(document.body, 'main');
  }

  /** @param {Tile[]} tiles */
  tiles(tiles) {
    const row = element(this.#main, 'div', 'tiles');
    for (const {label, value, note, bad} of tiles) {
      const tile = element(row, 'div', bad ? 'tile bad' : 'tile');
      element(tile, 'div', 'label', label);
      element(tile, 'div', 'value', value);
      element(tile, 'div', 'note', note);
    }
  }

  /**
   * A section shows once it has a card.
   * @param {string} title
   * @returns {Section}
   */
  section(title) {
    const root = element(this.#main, 'section');
    element(root, 'h2', '', title);
    const link = button(this.#contents, title, () => root.scrollIntoView());
    const cards = element(root, 'div', 'cards');
    root.hidden = link.hidden = true;
    return {
      cards,
      card: (name, size) => {
        root.hidden = link.hidden = false;
        return new Card(cards, name, size, this.#source);
      },
    };
  }
}

/** @typedef {{cards: HTMLElement, card: (title: string, size: 'narrow' | 'wide') => Card}} Section */
