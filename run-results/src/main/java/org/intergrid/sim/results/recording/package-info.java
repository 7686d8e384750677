/**
 * Takes a run's events from any host, and feeds the audit, the metrics, the files and the report.
 */
package org.intergrid.sim.results.recording;
