package org.intergrid.protocol.ids;

/** Names an assertion that a gateway has registered: {@code GRID/SITE|SERIAL}. */
public record RegistrationId(String text) {
  public static RegistrationId of(String site, long serial) {
    return new RegistrationId(site + "|" + serial);
  }

  @Override
  public String toString() {
    return text;
  }
}
