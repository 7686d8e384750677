/** Writes and reads the files of a result folder. */
package org.intergrid.sim.results.files;
