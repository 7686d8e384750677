package org.intergrid.broker.catalogue;

import org.intergrid.broker.wire.CatalogueQueue;

/**
 * One way to one queue.
 *
 * @param local whether the site is the submitter's own; otherwise the job goes through the grid
 */
public record QueueRoute(
    String site, String gatekeeper, String accessMethod, CatalogueQueue queue, boolean local) {

  /** The route as {@code site/gatekeeper/method/queue}. */
  public String id() {
    return String.join("/", site, gatekeeper, accessMethod, queue.getName());
  }
}
