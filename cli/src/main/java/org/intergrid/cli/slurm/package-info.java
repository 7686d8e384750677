/** Reads slurm.conf and sacctmgr's listings, and writes them as a site of a scenario. */
package org.intergrid.cli.slurm;
