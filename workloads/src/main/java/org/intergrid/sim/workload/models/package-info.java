/** Seeded models that draw synthetic jobs. */
package org.intergrid.sim.workload.models;
