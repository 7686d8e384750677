/** Reads the settings of a site's {@code slurm} scheduler. */
package org.intergrid.sim.scenario.slurm;
