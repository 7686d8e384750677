/**
 * Slurm's scheduling rules. {@link org.intergrid.rma.slurm.SlurmScheduler} decides, and {@link
 * org.intergrid.rma.slurm.SlurmBook} holds the state.
 */
package org.intergrid.rma.slurm;
