// Who lent to whom: as arrows among a few grids, and as a matrix among many.

/** @import {GraphSeriesOption} from 'echarts' */
/** @import {Figure} from '../kit/figure.js' */
import {number, slotHours} from '../kit/format.js';
import {Plot, drawn, mostLines, sideLabels} from '../kit/plot.js';
import {FONT_PX, INK, LINE_PX, RULE, wrap} from '../kit/style.js';
import {EVEN, NET_BORROWER, NET_LENDER, SHADES} from './palette.js';

/**
 * Amounts are slot-seconds. A grid's are over all its loans, whichever of them are drawn.
 * @typedef {{lender: string, borrower: string, amount: number}} Loan
 * @typedef {{name: string, lent: number, borrowed: number, paid: number, earned: number}} Trader
 */

const STANDINGS = [NET_LENDER, NET_BORROWER, EVEN];
const MOST_LABELLED_LOANS = 8;
const RING_HEIGHT_PX = 340;

/** @param {Trader} grid */
export const standingOf = ({lent, borrowed}) => (lent > borrowed ? NET_LENDER : lent < borrowed ? NET_BORROWER : EVEN);

/**
 * @param {Trader[]} grids
 * @param {Loan[]} loans
 * @returns {Figure}
 */
export function ringFigure(grids, loans) {
  const places = new Map(grids.map(({name}, index) => [name, index]));
  const mostTraded = Math.max(...grids.map(({lent, borrowed}) => lent + borrowed));
  const largest = Math.max(...loans.map(({amount}) => amount));
  return {
    fixed: true,
    legend: STANDINGS.filter(standing => grids.some(grid => standingOf(grid) === standing)).map(({name}) => ({
      name,
      icon: 'circle',
    })),
    draw({width, top}) {
      const height = grids.length === 2 ? RING_HEIGHT_PX / 2 : RING_HEIGHT_PX;
      const reach = Math.min(190, width / 2 - 110);
      const nodes = grids.map((grid, index) => {
        const angle = (2 * Math.PI * index) / grids.length - (grids.length === 2 ? Math.PI / 2 : 0);
        const [across, up] = [Math.sin(angle), Math.cos(angle)];
        /** @type {'left' | 'right' | 'top' | 'bottom'} */
        const side = Math.abs(across) > 0.3 ? (across > 0 ? 'right' : 'left') : up > 0 ? 'top' : 'bottom';
        const size = 14 + 26 * Math.sqrt((grid.lent + grid.borrowed) / mostTraded);
        return {grid, side, size, x: width / 2 + reach * across, y: height / 2 - (height / 2 - 44) * up};
      });
      const labelOf = (/** @type {typeof nodes[0]} */ {grid, side, x}) =>
        wrap(grid.name, side === 'left' || side === 'right' ? Math.min(x, width - x) - 28 : 2 * reach).join('\n');
      /** @type {GraphSeriesOption} */
      const graph = {
        type: 'graph',
        coordinateSystem: 'cartesian2d',
        silent: true,
        edgeSymbol: ['none', 'arrow'],
        categories: STANDINGS.map(({name, colour}) => ({name, itemStyle: {color: colour}})),
        label: {show: true, color: INK, fontSize: FONT_PX, formatter: ({dataIndex}) => labelOf(nodes[dataIndex])},
        edgeLabel: {
          show: loans.length <= MOST_LABELLED_LOANS,
          opacity: 1,
          padding: 3,
          color: INK,
          fontSize: FONT_PX,
          formatter: ({dataIndex}) => slotHours(loans[dataIndex].amount),
        },
        data: nodes.map(({grid, side, size, x, y}, index) => ({
          name: `${index}`,
          value: [x, y],
          symbolSize: size,
          category: STANDINGS.indexOf(standingOf(grid)),
          label: {position: side},
        })),
        links: loans.map(({lender, borrower, amount}) => {
          const thickness = 0.8 + (6 * amount) / largest;
          return {
            source: places.get(lender),
            target: places.get(borrower),
            symbolSize: [0, 7 + 1.6 * thickness],
            lineStyle: {width: thickness, color: '#7a8494', opacity: 0.75, curveness: 0.16},
          };
        }),
      };
      const option = {
        grid: {left: 0, top, width, height},
        xAxis: {show: false, min: 0, max: width},
        yAxis: {show: false, min: 0, max: height, inverse: true},
      };
      return {
        plot: {option, bottom: top + Math.min(height, 70 + Math.max(...nodes.map(({y}) => y)))},
        series: [graph],
        tipAt(xPx, yPx) {
          const grid = nodes.find(({x, y, size}) => Math.hypot(x - xPx, top + y - yPx) <= size / 2 + 4)?.grid;
          return grid
            ? {
                title: grid.name,
                lines: [`Lent ${slotHours(grid.lent)} slot-hours`, `Borrowed ${slotHours(grid.borrowed)} slot-hours`],
              }
            : null;
        },
      };
    },
  };
}

/**
 * The upper ends of the shades' classes, in slot-hours. Loans differ so much that each is some times the last.
 * @param {Loan[]} loans
 */
function classBounds(loans) {
  const hours = loans.map(({amount}) => amount / 3600).sort((one, other) => one - other);
  const [typical, largest] = [hours[Math.floor(hours.length / 4)], hours[hours.length - 1]];
  const factors = largest / typical > 300 ? [1] : largest / typical > 30 ? [1, 3] : [1, 2, 5];
  const ladder = [-5, -4, -3, -2, -1, 0, 1].flatMap(power =>
    factors.map(factor => factor * 10 ** (Math.floor(Math.log10(largest)) + power)),
  );
  return ladder.slice(0, ladder.findIndex(bound => bound >= largest) + 1).slice(-SHADES.length);
}

/**
 * @param {string[]} lenders
 * @param {string[]} borrowers
 * @param {Loan[]} loans
 * @returns {Figure}
 */
export function matrixFigure(lenders, borrowers, loans) {
  const bounds = classBounds(loans);
  const classes = bounds.map(
    (bound, index) =>
      (index ? `${number(bounds[index - 1])}–${number(bound)}` : `up to ${number(bound)}`) +
      (index === bounds.length - 1 ? ' slot-hours' : ''),
  );
  const cells = loans.map(loan => ({
    loan,
    row: lenders.indexOf(loan.lender),
    column: borrowers.indexOf(loan.borrower),
    shade: bounds.findIndex(bound => loan.amount / 3600 <= bound),
  }));
  return {
    fixed: true,
    legend: classes.map(name => ({name, icon: 'rect'})),
    draw({width, top}) {
      const rowPx = Math.max(LINE_PX * mostLines(sideLabels(lenders, width)) - 1, Math.min(26, 300 / lenders.length));
      const plot = new Plot(
        {title: 'Borrower', names: borrowers},
        {title: 'Lender', names: lenders},
        {width, top, height: rowPx * lenders.length},
      );
      const rules = [
        ...lenders.map((_, row) => `M${plot.left} ${plot.yPx(row)}h${plot.width}`),
        ...borrowers.map((_, column) => `M${plot.xPx(column + 1)} ${top}v${plot.height}`),
      ];
      const shades = classes.map((name, shade) =>
        drawn(
          name,
          cells
            .filter(cell => cell.shade === shade)
            .map(({row, column}) => plot.box(column, column + 1, row, row + 1))
            .join(''),
          {fill: SHADES[shade]},
        ),
      );
      return {
        plot,
        series: [...shades, drawn('', rules.join(''), {stroke: RULE, lineWidth: 0.6}, 4)],
        tipAt(xPx, yPx) {
          const [row, column] = [Math.floor(plot.yAt(yPx)), Math.floor(plot.xAt(xPx))];
          const amount = cells.find(cell => cell.row === row && cell.column === column)?.loan.amount ?? 0;
          return {title: `${lenders[row]} lent ${borrowers[column]}`, lines: [`${slotHours(amount)} slot-hours`]};
        },
      };
    },
  };
}
