/** The rows that a run's events yield, which metrics, files and charts all consume. */
package org.intergrid.sim.results.rows;
