/** The Standard Workload Format, and the Grid Workloads Format that extends it. */
package org.intergrid.sim.workload.swf;
