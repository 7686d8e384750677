package org.intergrid.protocol.policy;

/** A local job in a site's queue, or a request that waits at a gateway. */
public interface WaitingWork {
  String id();

  String user();

  /** The grid that it was submitted in. */
  String grid();

  /** The peer that passed it to this gateway, or the component's own grid if none did. */
  String via();

  int slots();

  /** At least 1, and NEVER if it is open-ended. At a site, it is at that site's speed. */
  long estimateMs();

  long submitMs();
}
