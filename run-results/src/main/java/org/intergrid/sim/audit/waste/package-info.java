/**
 * Measures needless waits: the time for which work waited while slots that it could have had stood
 * idle. Like the rest of the audit, it has only the events to go by, and none of the components'
 * logic.
 */
package org.intergrid.sim.audit.waste;
