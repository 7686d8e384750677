/** Logs in JSON: from {@code sacct --json}, and the workloads of Batsim. */
package org.intergrid.sim.workload.json;
