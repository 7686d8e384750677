/**
 * Follows each permission along its path, from the request to the release, and keeps the accounts.
 * Borrowing and lending both use it, because a gateway in transit does both at once.
 *
 * <p>Start with {@link org.intergrid.gateway.permissions.PermissionRelay}. {@code LoanPhase} lists
 * a loan's transitions.
 */
package org.intergrid.gateway.permissions;
