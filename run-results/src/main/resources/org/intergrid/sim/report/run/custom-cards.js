// The metrics that listeners reported.

/** @import {Section} from '../kit/page.js' */
/** @import {Column} from '../kit/table.js' */
import {figures} from '../kit/table.js';

/** Nothing is known of a custom metric's unit or precision, so it has all the digits of summary.json. */
const IN_FULL = new Intl.NumberFormat('en', {maximumFractionDigits: 9});

/**
 * A run may have a hundred names, which would be too many for columns, so each value has a row.
 * @param {Section} section
 * @param {Record<string, Record<string, number | null>>} byGroup
 */
export function customCards(section, byGroup) {
  const rows = Object.entries(byGroup).flatMap(([group, values]) =>
    Object.entries(values).map(([name, value]) => ({name, group, value})),
  );
  /** @type {Array<Column<typeof rows[0]>>} */
  const columns = [
    {head: 'Metric', value: row => row.name},
    {head: 'Group', value: row => row.group},
    figures(
      'Value',
      row => row.value,
      value => (value === null ? '–' : IN_FULL.format(value)),
    ),
  ];
  section.card('Custom metrics', 'wide').table(columns).show(rows);
}
