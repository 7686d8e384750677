package org.intergrid.server.identity;

import org.intergrid.cluster.tls.Identity;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.Address;

/**
 * Who made a call.
 *
 * @param name a certificate's common name
 */
public record Caller(String name, CertificateRole role) {
  /** Whoever has a node's token. */
  public static final Caller OPERATOR = new Caller(Identity.OPERATOR, CertificateRole.ADMIN);

  public boolean isAdmin() {
    return role == CertificateRole.ADMIN;
  }

  /** Whether the caller may see and change what belongs to a user. */
  public boolean mayActFor(String owner) {
    return isAdmin() || (role == CertificateRole.USER && name.equals(owner));
  }

  /** Whether the caller runs a site. A provider is named GRID, or SITE@GRID for one site. */
  public boolean provides(String site) {
    String grid = Address.gridOf(site);
    String alone = site.substring(site.indexOf('/') + 1) + "@" + grid;
    return isAdmin()
        || (role == CertificateRole.PROVIDER && (name.equals(grid) || name.equals(alone)));
  }
}
