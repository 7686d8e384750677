package org.intergrid.protocol.ids;

/**
 * Names a permission, and the request, booking or loan that leads to it: {@code DEMAND|SERIAL}. The
 * gateway at which the demand began gives the id, and every gateway on the path keeps it.
 */
public record PermissionId(String text) {
  public static PermissionId of(DemandId demand, int serial) {
    return new PermissionId(demand.text() + "|" + serial);
  }

  /** The demand that the permission answers. Its text is empty if this id has no bar. */
  public DemandId demand() {
    return new DemandId(text.substring(0, Math.max(0, text.lastIndexOf('|'))));
  }

  /** Whether the id begins with this demand's, and so cannot be taken for another holder's. */
  public boolean belongsTo(DemandId demand) {
    return text.startsWith(demand.text() + "|");
  }

  @Override
  public String toString() {
    return text;
  }
}
