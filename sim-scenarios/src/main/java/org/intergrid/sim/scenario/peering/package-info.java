/** Reading what lies between grids: their contracts, and the network's delays and faults. */
package org.intergrid.sim.scenario.peering;
