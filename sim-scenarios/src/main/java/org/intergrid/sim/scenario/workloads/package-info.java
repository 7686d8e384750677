/** Reading a site's or a grid's workload, and feeding its jobs to the simulation. */
package org.intergrid.sim.scenario.workloads;
