package org.intergrid.cluster.stepped;

/** The names of one run's entities and notes. A journal may hold many runs. */
record RunKeys(String id) {
  /** The note that holds the id of the run last launched. */
  static final String LATEST = "latest-run";

  /** The note that holds the heartbeat of the run whose first node listens at an address. */
  static String atNode(String endpoint) {
    return "run-at/" + endpoint;
  }

  String prefix() {
    return "run/" + id + "/";
  }

  String note() {
    return prefix() + "note";
  }

  String bundle(int piece) {
    return prefix() + "bundle-" + piece;
  }

  String coordinator() {
    return prefix() + "clock";
  }

  String component(String address) {
    return prefix() + address;
  }
}
