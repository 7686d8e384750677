package org.intergrid.sim.workload.log;

/** How to read a date like 03/04/2024. */
public enum DateOrder {
  /** As the log's other dates show. */
  AUTO,
  DAY_FIRST,
  MONTH_FIRST
}
