/** Opens logs of any format, and replays the jobs that a scenario selects from them. */
package org.intergrid.sim.workload;
