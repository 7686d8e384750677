package org.intergrid.gateway.inventory;

import com.google.protobuf.Message;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.SiteReviewPlanned;
import org.jspecify.annotations.Nullable;

/** When a gateway is to look at each site's room again. Only events change it. */
public final class ReviewBook {

  private final Timers timers = new Timers();

  /** When any site is next to be looked at, or NEVER. */
  public long nextMs() {
    return timers.nextMs();
  }

  /** When one site is to be looked at, or NEVER. */
  long timeMs(String site) {
    return timers.atMs(site);
  }

  /** The first site whose review is due by this time. */
  @Nullable String due(long nowMs) {
    return timers.due(nowMs);
  }

  /** Returns whether the event was about a review. */
  public boolean apply(Message event) {
    if (event instanceof SiteReviewPlanned review) {
      plan(review);
      return true;
    }
    return false;
  }

  private void plan(SiteReviewPlanned review) {
    timers.set(review.getSite(), review.getAtMs());
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    timers
        .all()
        .forEach(
            (site, atMs) ->
                snapshot.addReviews(SiteReviewPlanned.newBuilder().setSite(site).setAtMs(atMs)));
  }

  public void restore(GatewaySnapshot snapshot) {
    snapshot.getReviewsList().forEach(this::plan);
  }
}
