/**
 * Checks a run against the invariants, from its events alone. Nothing here uses the components'
 * logic or data structures, so that one mistake cannot hide in both.
 */
package org.intergrid.sim.audit;
