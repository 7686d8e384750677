/** The collections in which the audit and the results keep live work. No component uses them. */
package org.intergrid.sim.audit.tables;
