package org.intergrid.cluster.live;

/** The cluster did not answer in time. What was asked may yet happen. */
public final class ClusterUnavailable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ClusterUnavailable(String cause) {
    super(cause, null, false, false);
  }
}
