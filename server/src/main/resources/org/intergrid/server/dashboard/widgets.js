// Small parts that several pages use.

import {address, linkTo, setFilters} from './address.js';
import {html, nothing, repeat} from './lit.js';

/** @import {Feed} from './feeds.js' */

const TYPING_PAUSE_MS = 250;
const EXPIRY_NOTICE_MS = 14 * 86_400_000;

/** @typedef {'good' | 'busy' | 'bad' | 'plain'} Tone */

/**
 * @param {string} text
 * @param {Tone} tone
 */
export const badge = (text, tone) => html`<span class="badge ${tone}">${text}</span>`;

/** @param {string} grid */
export const gridLink = grid => html`<a href=${linkTo('', {grid})}>${grid}</a>`;

/**
 * The day on which a certificate ends, marked if that is near or past.
 * @param {string | null | undefined} time
 */
export function expiry(time) {
  if (!time) {
    return '–';
  }
  const leftMs = Date.parse(time) - Date.now();
  const day = new Date(time).toLocaleDateString(undefined, {dateStyle: 'medium'});
  return leftMs > EXPIRY_NOTICE_MS ? day : html`${day} ${leftMs > 0 ? badge('soon', 'busy') : badge('past', 'bad')}`;
}

/**
 * A view of a feed's data, or why there is none. Data that may be out of date is greyed.
 * @template T
 * @param {Feed<T>} feed
 * @param {(data: T) => unknown} view
 */
export function loaded(feed, view) {
  if (feed.data !== undefined) {
    return html`<div class=${feed.isStale ? 'stale' : ''}>${view(feed.data)}</div>`;
  }
  return feed.failure
    ? html`<p class="problem">This cannot be shown: ${feed.failure.message}.</p>`
    : html`<p class="muted" aria-busy="true">Loading…</p>`;
}

/**
 * Names and values. Those without a value are left out.
 * @param {Record<string, unknown>} values
 */
export function facts(values) {
  const given = Object.entries(values).filter(([, value]) => value !== '' && value !== null && value !== undefined);
  return html`<dl class="facts">
    ${repeat(
      given,
      ([name]) => name,
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

/**
 * A menu that sets one parameter of the address.
 * @param {string} label
 * @param {string} name
 * @param {string[]} choices
 */
export function menuFilter(label, name, choices) {
  const chosen = address().query[name] ?? '';
  const choose = (/** @type {{target: HTMLSelectElement}} */ {target}) => setFilters({[name]: target.value});
  return html`<label>
    ${label}
    <select name=${name} @change=${choose}>
      ${repeat(
        new Set(['', ...choices, chosen]),
        choice => choice,
        choice => html`<option value=${choice} .selected=${choice === chosen}>${choice || 'all'}</option>`,
      )}
    </select>
  </label>`;
}

let typingTimer = 0;

/**
 * A field that sets the address's `search`.
 * @param {string} hint
 */
export function searchFilter(hint) {
  const typed = (/** @type {{target: HTMLInputElement}} */ {target}) => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => target.isConnected && setFilters({search: target.value}), TYPING_PAUSE_MS);
  };
  return html`<label class="search">
    Search
    <input
      type="search"
      name="search"
      maxlength="200"
      placeholder=${hint}
      .value=${address().query.search ?? ''}
      @input=${typed}
    />
  </label>`;
}

/**
 * A link that keeps its place, and the focus, when there is nowhere to go.
 * @param {string} text
 * @param {string | null} href
 */
export const pageLink = (text, href) =>
  html`<a class="button" role="link" tabindex="0" href=${href ?? nothing} aria-disabled=${href === null}>${text}</a>`;
