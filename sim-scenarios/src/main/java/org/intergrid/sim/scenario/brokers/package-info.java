/** Reading brokers, catalogues and broker jobs. A scenario that has none loads nothing here. */
package org.intergrid.sim.scenario.brokers;
