// The slot time and the money that passed between grids.

/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
/** @import {Loan, Trader} from './trade-figures.js' */
import {barFigure} from '../kit/bar-figure.js';
import {byName, counted, money, number, slotHours} from '../kit/format.js';
import {COLOURS} from '../kit/style.js';
import {figures} from '../kit/table.js';
import {DATA, WHOLE_RUN_NOTE} from './data.js';
import {NET_BORROWER, NET_LENDER} from './palette.js';
import {matrixFigure, ringFigure, standingOf} from './trade-figures.js';

const MOST_IN_RING = 10;
const MOST_ON_AXIS = 50;
const MOST_PAYMENT_BARS = 12;

/** @type {Loan[]} The largest first. */
const LOANS = DATA.trades
  .filter(([, , amount]) => amount > 0)
  .map(([borrower, lender, amount]) => ({borrower, lender, amount}))
  .sort((one, other) => other.amount - one.amount);
const PAYMENTS = DATA.trades
  .filter(([, , , paid]) => paid > 0)
  .map(([payer, payee, , paid]) => ({payer, payee, paid}))
  .sort((one, other) => other.paid - one.paid);

function tradersByName() {
  /** @type {Map<string, Trader>} */
  const traders = new Map();
  const traderOf = (/** @type {string} */ name) => {
    const trader = traders.get(name) ?? {name, lent: 0, borrowed: 0, paid: 0, earned: 0};
    traders.set(name, trader);
    return trader;
  };
  for (const [borrower, lender, amount, paid] of DATA.trades) {
    traderOf(borrower).borrowed += amount;
    traderOf(borrower).paid += paid;
    traderOf(lender).lent += amount;
    traderOf(lender).earned += paid;
  }
  return [...traders.values()].sort((one, other) => byName(one.name, other.name));
}

const TRADERS = tradersByName();
const PARTIES = TRADERS.filter(({lent, borrowed}) => lent + borrowed > 0);
const CROWDED = PARTIES.length > MOST_IN_RING;

/**
 * The names along one side of the matrix. Beyond the largest, grids share one line, so that no loan is left out.
 * @param {'lent' | 'borrowed'} side
 */
function axisOf(side) {
  const all = PARTIES.filter(grid => grid[side] > 0)
    .sort((one, other) => other[side] - one[side])
    .map(({name}) => name);
  const own = new Set(all.length > MOST_ON_AXIS ? all.slice(0, MOST_ON_AXIS - 1) : all);
  const rest = `(${number(all.length - own.size)} others)`;
  return {
    names: [...[...own].sort(byName), ...(own.size < all.length ? [rest] : [])],
    lineOf: (/** @type {string} */ name) => (own.has(name) ? name : rest),
  };
}

function matrixOfAll() {
  const [rows, columns] = [axisOf('lent'), axisOf('borrowed')];
  /** @type {Map<string, Loan>} */
  const cells = new Map();
  for (const loan of LOANS) {
    const [lender, borrower] = [rows.lineOf(loan.lender), columns.lineOf(loan.borrower)];
    const key = `${lender}>${borrower}`;
    cells.set(key, {lender, borrower, amount: loan.amount + (cells.get(key)?.amount ?? 0)});
  }
  return matrixFigure(rows.names, columns.names, [...cells.values()]);
}

/** @param {Section} section */
function loanMap(section) {
  const card = section.card('Who borrowed from whom', CROWDED ? 'wide' : 'narrow');
  const menu = card.menu('Grid', PARTIES.length > 2 ? ['All grids', ...PARTIES.map(({name}) => name)] : [], draw);
  function draw() {
    const grid = menu.index ? menu.choice : '';
    const title = `Who borrowed from whom: ${grid ? `grid ${grid}` : 'all grids'}`;
    if (!grid && CROWDED) {
      card.show(matrixOfAll(), {
        title,
        note: `The slot time of all ${counted(LOANS.length, 'flow')}. White is none.${WHOLE_RUN_NOTE}`,
      });
      return;
    }
    const own = LOANS.filter(({lender, borrower}) => !grid || lender === grid || borrower === grid);
    const names = new Set([...new Set(own.flatMap(({lender, borrower}) => [lender, borrower]))].slice(0, MOST_IN_RING));
    const loans = own.filter(({lender, borrower}) => names.has(lender) && names.has(borrower));
    card.show(
      ringFigure(
        PARTIES.filter(({name}) => names.has(name)),
        loans,
      ),
      {
        title,
        note:
          `Arrows run from lender to borrower, as wide as the slot time. The widest is ${slotHours(loans[0].amount)} slot-hours.` +
          (loans.length < own.length
            ? ` These are ${loans.length} of its ${number(own.length)} flows, with its largest partners.`
            : '') +
          (grid ? ' A grid’s colour and size come from all its flows.' : '') +
          WHOLE_RUN_NOTE,
      },
    );
  }
  draw();
}

/** @param {Section} section */
function balanceChart(section) {
  const net = (/** @type {Trader} */ {lent, borrowed}) => lent - borrowed;
  const grids = PARTIES.toSorted((one, other) => Math.abs(net(other)) - Math.abs(net(one)))
    .slice(0, MOST_ON_AXIS)
    .sort((one, other) => net(other) - net(one));
  const series = [NET_LENDER, NET_BORROWER].map(standing => ({
    ...standing,
    values: grids.map(grid => (standingOf(grid) === standing ? [net(grid)] : [])),
  }));
  const names = grids.map(({name}) => name);
  section
    .card('Net lending', CROWDED ? 'wide' : 'narrow')
    .show(
      barFigure({
        by: 'Grid',
        names,
        measure: 'Lent less borrowed',
        quantity: 'slot-time',
        series,
        oneEach: true,
        lying: !CROWDED,
      }),
      {
        title: 'Net lending by grid',
        note:
          `The slot time that each grid lent, less what it borrowed.${WHOLE_RUN_NOTE}` +
          (grids.length < PARTIES.length
            ? ` These are the ${grids.length} of ${number(PARTIES.length)} that are furthest from even.`
            : ''),
      },
    );
}

/** @param {Section} section */
function loanTables(section) {
  /** @type {Array<Column<Loan>>} */
  const loanColumns = [
    {head: 'Lender', value: loan => loan.lender},
    {head: 'Borrower', value: loan => loan.borrower},
    figures('Slot-hours', loan => loan.amount, slotHours),
  ];
  section
    .card('Flows', 'narrow')
    .note(`What each grid’s jobs leased at another’s sites, over any path.${WHOLE_RUN_NOTE}`)
    .table(loanColumns, {sortedBy: 'Slot-hours'})
    .show(LOANS);
  /** @type {Array<Column<Trader>>} */
  const accounts = PAYMENTS.length
    ? [figures('Paid', grid => grid.paid, money), figures('Earned', grid => grid.earned, money)]
    : [];
  /** @type {Array<Column<Trader>>} */
  const gridColumns = [
    {head: 'Grid', value: grid => grid.name},
    figures('Lent', grid => grid.lent, slotHours),
    figures('Borrowed', grid => grid.borrowed, slotHours),
    figures('Net lent', grid => grid.lent - grid.borrowed, slotHours),
    ...accounts,
  ];
  section
    .card('Balances', 'narrow')
    .note(`Each grid’s totals, in slot-hours${accounts.length ? ' and money' : ''}.${WHOLE_RUN_NOTE}`)
    .table(gridColumns, {sortedBy: 'Net lent'})
    .show(TRADERS);
}

/** @param {Section} section */
function payments(section) {
  const drawn = PAYMENTS.slice(0, MOST_PAYMENT_BARS);
  const names = drawn.map(({payer, payee}) => `${payer} paid ${payee}`);
  const series = [{name: '', colour: COLOURS[0], values: drawn.map(({paid}) => [paid])}];
  section
    .card('Payments', 'narrow')
    .show(
      barFigure({by: 'Contract', names, measure: 'Amount (units of money)', quantity: 'number', series, lying: true}),
      {
        title: 'Payments by contract',
        note:
          `What each borrower paid its lender.${WHOLE_RUN_NOTE}` +
          (drawn.length < PAYMENTS.length
            ? ` These are the ${drawn.length} largest of ${number(PAYMENTS.length)}.`
            : ''),
      },
    );
  /** @type {Array<Column<typeof PAYMENTS[0]>>} */
  const columns = [
    {head: 'Payer', value: payment => payment.payer},
    {head: 'Payee', value: payment => payment.payee},
    figures('Amount', payment => payment.paid, money),
  ];
  section
    .card('Who paid whom', 'narrow')
    .note('A grid that passes a loan on is paid by its borrower, and pays its own lender.')
    .table(columns, {sortedBy: 'Amount'})
    .show(PAYMENTS);
}

/** @param {Section} section */
export function tradeCards(section) {
  if (LOANS.length) {
    loanMap(section);
    balanceChart(section);
    loanTables(section);
  } else {
    section.card('Who borrowed from whom', 'wide').empty('No grid borrowed from another.');
  }
  if (PAYMENTS.length) {
    payments(section);
  }
}
