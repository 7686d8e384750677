/** Slurm's accounting records. */
package org.intergrid.sim.workload.sacct;
