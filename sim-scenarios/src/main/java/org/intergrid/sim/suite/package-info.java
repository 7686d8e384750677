/** Runs folders of scenarios as tests. */
package org.intergrid.sim.suite;
