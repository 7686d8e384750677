package org.intergrid.gateway.inventory;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.jspecify.annotations.Nullable;

/**
 * A permission, or the request for one, that a gateway follows to its release. It is a booking at
 * the gateway that has the site, and a loan at each gateway before that on its path.
 */
public interface TrackedPermission {
  PermissionRequest request();

  /** The gateway before this one on the path, or empty for this grid's own request. */
  String borrower();

  /** The permission with the slots and the end that it has now, or null if there is none yet. */
  @Nullable Permission permission();

  /** Whether a later end has been asked for, and not yet answered. */
  boolean isExtending();

  /** The next step towards the site. */
  Address downstream();

  /** The next step towards the holder. Nobody else may withdraw or extend the permission. */
  default Address upstream() {
    return borrower().isEmpty()
        ? Address.manager(request().getDemand().getHolder())
        : Address.gateway(borrower());
  }
}
