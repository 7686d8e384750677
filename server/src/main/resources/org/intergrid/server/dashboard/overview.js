// The first page: what needs attention, the totals, and the map.

import {address, linkTo} from './address.js';
import {alertList} from './alerts.js';
import {byName, count, counted, sum} from './format.js';
import {term} from './glossary.js';
import {html, repeat} from './lit.js';
import {federationMap} from './map.js';
import {contracts, grids, sites} from './sources.js';
import {usageBar, usageLegend, usageOf} from './usage.js';
import {facts, gridLink, loaded} from './widgets.js';

/** @import {Caller, Contract, Grid, Site} from './types.js' */

const LONGEST_LIST = 8;

/** @param {Caller} caller */
export function overviewPage(caller) {
  const [allGrids, allSites, allContracts] = [grids(), sites(), contracts()];
  const chosen = address().query.grid;
  const sitesByGrid = allSites.data && Map.groupBy(allSites.data, site => site.grid);
  const sitesOf = (/** @type {string} */ grid) => sitesByGrid && (sitesByGrid.get(grid) ?? []);
  const usage = (/** @type {string} */ grid) => sitesByGrid && usageOf(sitesByGrid.get(grid) ?? []);
  const trade = allContracts.data ?? [];
  const map = (/** @type {Grid[]} */ all) =>
    federationMap({grids: new Map(all.map(({name}) => [name, usage(name)])), contracts: trade, chosen});
  return html`
    <div class="heading">
      <h1 tabindex="-1">Overview</h1>
      ${caller.role === 'provider' ? '' : html`<a class="button primary" href=${linkTo('new')}>New DVE</a>`}
    </div>
    ${alertList(caller)}
    <div id="figures">
      <section class="card" aria-label="Slots">${loaded(allSites, capacity)}</section>
      <section class="card" aria-label="DVEs">${loaded(allGrids, work)}</section>
      <section class="card" aria-label="Loans">${loaded(allContracts, lending)}</section>
    </div>
    <div class="with-side">
      <section class="card">
        <h2>Federation</h2>
        <p class="muted">
          A ring shows what the slots of a ${term('grid')} are doing. A grey line is a ${term('contract')}, and an arrow
          a ${term('loan')}, from lender to borrower. Choose a grid for its details.
        </p>
        <div class=${allSites.isStale || allContracts.isStale ? 'stale' : ''}>${loaded(allGrids, map)}</div>
      </section>
      <section class="card" id="details">
        ${loaded(allGrids, all =>
          chosen
            ? html`<div class="heading">
                  <h2>${chosen}</h2>
                  <a href=${linkTo('')}>All grids</a>
                </div>
                ${gridDetails(
                  caller,
                  all.find(({name}) => name === chosen),
                  sitesOf(chosen),
                )}
                ${loaded(allContracts, () => partners(chosen, trade))}`
            : html`${loaded(allContracts, largestLoans)}${longestQueues(all)}`,
        )}
      </section>
    </div>
  `;
}

/** @param {Site[]} all */
function capacity(all) {
  const usage = usageOf(all);
  return html`<p class="figure">
      <b>${count(usage.local + usage.leased)}</b> of ${count(usage.slots)} ${term('slot', 'slots')} in use, at
      <a href=${linkTo('sites')}>${counted(all.length, 'site')}</a>
    </p>
    ${usageBar(usage)}${usageLegend(usage)}`;
}

/** @param {Grid[]} all */
const work = all =>
  html`<p class="figure"><b>${count(sum(all, grid => grid.dves.running))}</b> ${term('DVE', 'DVEs')} running</p>
    <p class="muted">
      ${count(sum(all, grid => grid.dves.acquiring))} waiting for slots, ${count(sum(all, grid => grid.dves.starting))}
      starting
    </p>`;

/** @param {Contract[]} all */
const lending = all =>
  html`<p class="figure"><b>${count(sum(all, each => each.slots_in_use))}</b> slots on loan</p>
    <p class="muted">
      under ${count(all.filter(each => each.slots_in_use > 0).length)} of ${counted(all.length, 'contract')}
    </p>`;

/**
 * @param {Caller} caller
 * @param {Grid | undefined} grid
 * @param {Site[] | undefined} itsSites
 */
function gridDetails(caller, grid, itsSites) {
  if (!grid) {
    return html`<p class="muted">
      This grid is not in this deployment, so only its contracts with grids here are known.
    </p>`;
  }
  const usage = itsSites && usageOf(itsSites);
  const {running, starting, acquiring} = grid.dves;
  const dves = `${count(running)} running, ${count(starting)} starting, ${count(acquiring)} waiting`;
  return html`${usage ? html`${usageBar(usage)}${usageLegend(usage)}` : ''}
  ${facts({
    'Size':
      usage &&
      html`${counted(usage.slots, 'slot')} at
        <a href=${linkTo('sites', {grid: grid.name})}>${counted(itsSites.length, 'site')}</a>`,
    'Its DVEs': caller.role === 'provider' ? dves : html`<a href=${linkTo('dves', {grid: grid.name})}>${dves}</a>`,
  })}`;
}

/** @typedef {{key: string, label: unknown, value: string}} Entry */

/**
 * @param {Entry[]} entries
 * @param {string} ifEmpty
 * @param {number} [most]
 */
function list(entries, ifEmpty, most = Infinity) {
  if (entries.length === 0) {
    return html`<p class="muted">${ifEmpty}</p>`;
  }
  return html`<ul class="entries">
    ${repeat(
      entries.slice(0, most),
      ({key}) => key,
      ({label, value}) => html`<li><span>${label}</span><span>${value}</span></li>`,
    )}
    ${entries.length > most ? html`<li class="muted">and ${count(entries.length - most)} more</li>` : ''}
  </ul>`;
}

/**
 * @param {string} grid
 * @param {Contract[]} all
 */
function partners(grid, all) {
  /** @type {(own: 'lender' | 'borrower', other: 'lender' | 'borrower') => Entry[]} */
  const side = (own, other) =>
    all
      .filter(each => each[own] === grid)
      .sort((a, b) => byName(a[other], b[other]))
      .map(each => ({
        key: each[other],
        label: gridLink(each[other]),
        value:
          each.max_slots === null
            ? counted(each.slots_in_use, 'slot')
            : `${count(each.slots_in_use)} of ${counted(each.max_slots, 'slot')}`,
      }));
  return html`<h3>Lends to</h3>
    ${list(side('lender', 'borrower'), 'No grid may borrow from it.')}
    <h3>Borrows from</h3>
    ${list(side('borrower', 'lender'), 'It may borrow from no grid.')}`;
}

/** @param {Contract[]} all */
function largestLoans(all) {
  const loans = all
    .filter(each => each.slots_in_use > 0)
    .sort((a, b) => b.slots_in_use - a.slots_in_use)
    .map(({lender, borrower, slots_in_use}) => ({
      key: `${borrower}>${lender}`,
      label: html`${gridLink(lender)} lends ${gridLink(borrower)}`,
      value: counted(slots_in_use, 'slot'),
    }));
  return html`<h2>Largest loans</h2>
    ${list(loans, 'Nothing is on loan.', LONGEST_LIST)}`;
}

/** @param {Grid[]} all */
function longestQueues(all) {
  const queues = all
    .filter(grid => grid.dves.acquiring > 0)
    .sort((a, b) => b.dves.acquiring - a.dves.acquiring)
    .map(({name, dves}) => ({key: name, label: gridLink(name), value: counted(dves.acquiring, 'DVE')}));
  return html`<h2>Waiting for slots</h2>
    ${list(queues, 'No DVE is waiting.', LONGEST_LIST)}`;
}
