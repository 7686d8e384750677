/** Any table of jobs, given a mapping of its columns. */
package org.intergrid.sim.workload.csv;
