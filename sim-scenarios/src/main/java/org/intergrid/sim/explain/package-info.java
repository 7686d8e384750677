/** Repeats a finished run, to tell the story of one job or request, or to list messages. */
package org.intergrid.sim.explain;
