/**
 * The slots that a site holds for its grid. A hold is a window of slots kept under one id, and a
 * lease is a hold that is in use. {@link org.intergrid.rma.leases.Permissions} decides who may use
 * a hold, {@link org.intergrid.rma.leases.Leases} takes it through its steps on simulated or real
 * machines, and {@link org.intergrid.rma.leases.Releases} ends it.
 */
package org.intergrid.rma.leases;
