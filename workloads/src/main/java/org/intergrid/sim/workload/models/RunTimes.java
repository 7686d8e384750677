package org.intergrid.sim.workload.models;

/** How a model's run times vary about their mean. */
public enum RunTimes {
  EXPONENTIAL,
  FIXED;

  long drawMs(long meanMs, Variates variates) {
    return this == FIXED ? meanMs : Math.round(meanMs * variates.exponential());
  }
}
