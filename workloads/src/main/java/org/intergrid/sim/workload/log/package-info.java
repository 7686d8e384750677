/**
 * What all log formats share: unpacking, lines, the rules for a usable job, and compact storage.
 */
package org.intergrid.sim.workload.log;
