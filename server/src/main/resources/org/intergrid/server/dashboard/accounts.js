// The page of accounts: who lent how much to whom in a span of time, and on what terms.

import {address, setFilters} from './address.js';
import {byName, count, decimal, when} from './format.js';
import {term} from './glossary.js';
import {html} from './lit.js';
import {accounts, audit, cluster, contracts, gridNames} from './sources.js';
import {pagedTable} from './table.js';
import {gridLink, loaded, menuFilter} from './widgets.js';

/** @import {Account, Caller, Contract} from './types.js' */

const HOUR_MS = 3_600_000;
const SPANS_MS = {'Last hour': HOUR_MS, 'Last day': 24 * HOUR_MS, 'Last 30 days': 720 * HOUR_MS};

/** @typedef {{borrower: string, lender: string}} Parties */

/** @param {Parties} parties */
const keyOf = ({borrower, lender}) => `${borrower}>${lender}`;

/** @param {number} slotSeconds */
const slotHours = slotSeconds => decimal(slotSeconds / 3600);

/**
 * Those that the chosen grid is a party to, by lender.
 * @template {Parties} T
 * @param {T[]} all
 */
function ofChosenGrid(all) {
  const {grid} = address().query;
  return all
    .filter(({borrower, lender}) => !grid || grid === borrower || grid === lender)
    .sort((a, b) => byName(a.lender, b.lender) || byName(a.borrower, b.borrower));
}

/** @param {Caller} caller */
export const accountsPage = caller => html`
  <h1 tabindex="-1">Accounts</h1>
  <p class="muted">
    What grids have lent one another under each ${term('contract')}, in ${term('slot-hour', 'slot-hours')}.
  </p>
  ${caller.role === 'admin' ? books() : html`<p class="notice">Only an admin may see what has been used and charged.</p>`}
  <section class="card">
    <h2>Contracts in force</h2>
    ${loaded(contracts(), contractTable)}
  </section>
`;

function books() {
  const {from, to} = address().query;
  const feed = accounts(from, to);
  const begins = audit().data?.history_begins;
  // The deployment's clock can run faster than the browser's.
  const since = (/** @type {number} */ spanMs) => () =>
    setFilters({from: new Date(Date.parse(cluster().data?.now ?? '') - spanMs).toISOString(), to: null});
  return html`<section class="card">
      <div class="filters">
        ${timeFilter('From', 'from')} ${timeFilter('To', 'to')} ${menuFilter('Grid', 'grid', gridNames())}
        <div class="actions">
          ${Object.entries(SPANS_MS).map(([label, spanMs]) => html`<button @click=${since(spanMs)}>${label}</button>`)}
          <button @click=${() => setFilters({from: null, to: null})}>All history</button>
        </div>
      </div>
      <h2>By grid</h2>
      <p class="muted">
        Open loans count for their time so far. ${begins ? `The history begins at ${when(begins)}.` : ''}
      </p>
      ${loaded(feed, balanceTable)}
    </section>
    <section class="card">
      <h2>By contract</h2>
      <p class="muted">
        A ${term('loan')} is settled when it ends or shrinks. Until then it is open, and its figures are provisional.
      </p>
      ${loaded(feed, accountTable)}
    </section>`;
}

/**
 * The field is in the browser's time zone, and the address in UTC.
 * @param {string} label
 * @param {'from' | 'to'} name
 */
function timeFilter(label, name) {
  const at = new Date(address().query[name] ?? NaN);
  const local = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? '';
  // A time that is half typed reads as none, and clearing the field for that would throw the typing away.
  const change = (/** @type {{target: HTMLInputElement}} */ {target}) =>
    target.validity.badInput || setFilters({[name]: new Date(target.value).toJSON()});
  return html`<label
    >${label} <input type="datetime-local" name=${name} max="9999-12-31T23:59" .value=${local} @change=${change}
  /></label>`;
}

/** @param {Account[]} all */
function balanceTable(all) {
  /** @type {Map<string, {grid: string, lent: number, borrowed: number, earned: number, spent: number}>} */
  const balances = new Map();
  const balanceOf = (/** @type {string} */ grid) => {
    const balance = balances.get(grid) ?? {grid, lent: 0, borrowed: 0, earned: 0, spent: 0};
    balances.set(grid, balance);
    return balance;
  };
  for (const account of all) {
    const slotSeconds = account.slot_seconds + account.unsettled_slot_seconds;
    const amount = account.amount + account.unsettled_amount;
    balanceOf(account.lender).lent += slotSeconds;
    balanceOf(account.lender).earned += amount;
    balanceOf(account.borrower).borrowed += slotSeconds;
    balanceOf(account.borrower).spent += amount;
  }
  const chosen = address().query.grid;
  return pagedTable({
    id: 'balances',
    label: 'accounts by grid',
    rows: [...balances.values()].filter(({grid}) => !chosen || grid === chosen).sort((a, b) => byName(a.grid, b.grid)),
    key: ({grid}) => grid,
    ifEmpty: 'Nothing was lent in this span.',
    columns: [
      {name: 'Grid', cell: ({grid}) => gridLink(grid)},
      {name: 'Slot-hours lent', cell: ({lent}) => slotHours(lent), style: 'number'},
      {name: 'Slot-hours borrowed', cell: ({borrowed}) => slotHours(borrowed), style: 'number'},
      {name: 'Earned', cell: ({earned}) => decimal(earned), style: 'number'},
      {name: 'Spent', cell: ({spent}) => decimal(spent), style: 'number'},
      // Rounded, or sums that are equal would differ by their floating-point error.
      {name: 'Balance', cell: ({earned, spent}) => decimal(Number((earned - spent).toFixed(6)) || 0), style: 'number'},
    ],
  });
}

/** @param {Account[]} all */
const accountTable = all =>
  pagedTable({
    id: 'accounts',
    label: 'accounts by contract',
    rows: ofChosenGrid(all),
    key: keyOf,
    ifEmpty: 'No contract was used in this span.',
    columns: [
      {name: 'Contract', cell: ({lender, borrower}) => `${lender} lends ${borrower}`},
      {name: 'Slot-hours settled', cell: each => slotHours(each.slot_seconds), style: 'number'},
      {name: 'Amount settled', cell: each => decimal(each.amount), style: 'number'},
      {name: 'Slot-hours open', cell: each => slotHours(each.unsettled_slot_seconds), style: 'number'},
      {name: 'Amount open', cell: each => decimal(each.unsettled_amount), style: 'number'},
    ],
  });

/** @param {Contract[]} all */
const contractTable = all =>
  pagedTable({
    id: 'contracts',
    label: 'contracts',
    rows: ofChosenGrid(all),
    key: keyOf,
    ifEmpty: 'There are none.',
    columns: [
      {name: 'Contract', cell: ({lender, borrower}) => `${lender} lends ${borrower}`},
      {name: 'Slots on loan', cell: each => count(each.slots_in_use), style: 'number'},
      {
        name: 'Most slots',
        cell: ({max_slots}) => (max_slots === null ? 'no limit' : count(max_slots)),
        style: 'number',
      },
      {
        name: 'Most slot-hours owed',
        cell: ({max_debt}) => (max_debt === null ? 'no limit' : count(max_debt)),
        style: 'number',
      },
      {
        name: 'Price of a slot-hour',
        cell: ({price}) => [...new Set([price.min, price.max])].map(decimal).join(' to '),
        style: 'number',
      },
    ],
  });
