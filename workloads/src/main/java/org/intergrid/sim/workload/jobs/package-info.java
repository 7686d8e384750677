/** Jobs in order of submission, whether a log or a model supplies them. */
package org.intergrid.sim.workload.jobs;
