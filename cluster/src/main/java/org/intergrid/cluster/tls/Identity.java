package org.intergrid.cluster.tls;

import java.security.cert.X509Certificate;
import java.util.Locale;
import java.util.Optional;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;

/** Whom a certificate names: the subject's CN is the name, and its OU the role. */
public record Identity(String name, CertificateRole role) {
  /** The name of whoever has a node's token. */
  public static final String OPERATOR = "admin";

  /** What the holder may do. Only a node may join the cluster. */
  public enum CertificateRole {
    USER,
    PROVIDER,
    PEER,
    ADMIN,
    NODE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it would own all that the token made, without being an admin. */
  public boolean posesAsOperator() {
    return name.equals(OPERATOR) && role != CertificateRole.ADMIN;
  }

  /** Reads a certificate that is already trusted. Empty if it lacks a name or a known role. */
  public static Optional<Identity> of(X509Certificate certificate) {
    try {
      LdapName subject = new LdapName(certificate.getSubjectX500Principal().getName());
      Optional<String> unit = attribute(subject, "OU");
      for (CertificateRole role : CertificateRole.values()) {
        if (unit.equals(Optional.of(role.toString()))) {
          return attribute(subject, "CN").map(name -> new Identity(name, role));
        }
      }
      return Optional.empty();
    } catch (InvalidNameException e) {
      return Optional.empty();
    }
  }

  private static Optional<String> attribute(LdapName subject, String type) {
    return subject.getRdns().stream()
        .filter(rdn -> rdn.getType().equalsIgnoreCase(type))
        .map(Rdn::getValue)
        .map(Object::toString)
        .findFirst();
  }
}
