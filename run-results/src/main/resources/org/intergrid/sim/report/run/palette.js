// Each thing has one name and one colour in every chart of a run.

import {COLOURS} from '../kit/style.js';

export const LOCAL_JOBS = {name: 'Local jobs', colour: COLOURS[0]};
export const REQUESTS = {name: 'Requests', colour: COLOURS[2]};
export const OWN_GRID = {name: 'Own grid', colour: COLOURS[2]};
export const LENT = {name: 'Lent to peers', colour: COLOURS[1]};
export const RENTED = {name: 'Rented from clouds', colour: COLOURS[3]};
export const LOST = {name: 'Lost attempt', colour: '#5e1014'};

export const NET_BORROWER = {name: 'Net borrower', colour: COLOURS[0]};
export const NET_LENDER = {name: 'Net lender', colour: COLOURS[1]};
export const EVEN = {name: 'Even', colour: COLOURS[7]};

export const UNFINISHED = [
  {name: 'rejected', colour: COLOURS[5]},
  {name: 'timed-out', colour: COLOURS[3]},
  {name: 'cancelled', colour: COLOURS[7]},
  {name: 'failed', colour: LOST.colour},
];

/** From little to much. */
export const SHADES = ['#d6e4f4', '#a3c3e6', '#6a9dd2', '#2f6fb5', '#14386b'];
