/**
 * Tells users' listeners of a run, in terms that stay the same when the components' events change.
 */
package org.intergrid.sim.results.listening;
