/** Two finished runs, paired job by job: who gained and who lost. */
package org.intergrid.sim.compare;
