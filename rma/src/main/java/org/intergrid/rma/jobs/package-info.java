/**
 * A site's own jobs. {@link org.intergrid.rma.jobs.LocalJobs} decides, with the local scheduler,
 * and {@link org.intergrid.rma.jobs.JobBook} holds the state.
 */
package org.intergrid.rma.jobs;
