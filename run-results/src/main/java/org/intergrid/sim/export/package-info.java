/** A finished run's results, in the formats that other tools read. */
package org.intergrid.sim.export;
