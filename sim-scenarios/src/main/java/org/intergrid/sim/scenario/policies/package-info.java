/** Finding policies in plug-ins, and checking the ones that a scenario names. */
package org.intergrid.sim.scenario.policies;
