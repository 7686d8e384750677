/** Adds a run's events up into the figures of its summary. */
package org.intergrid.sim.results.metrics;
