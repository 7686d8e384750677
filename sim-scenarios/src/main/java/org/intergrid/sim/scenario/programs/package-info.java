/**
 * Policies that are programs, which answer calls in JSON lines. To a component such a policy is
 * like any other, and all that has to do with processes is here.
 */
package org.intergrid.sim.scenario.programs;
