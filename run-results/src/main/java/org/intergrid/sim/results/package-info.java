/** What a run came to: its summary, groups and metrics. */
package org.intergrid.sim.results;
