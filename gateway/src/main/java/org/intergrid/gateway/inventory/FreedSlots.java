package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.List;

/**
 * Notes where slots come free during one decision, so that the plan is compacted once, at its end.
 * It is empty between decisions, and so is no part of the gateway's state.
 */
public final class FreedSlots {
  private final List<SiteSlots> sites = new ArrayList<>();
  private boolean any;

  public void cameFreeAt(SiteSlots site) {
    any = true;
    if (!sites.contains(site)) {
      sites.add(site);
    }
  }

  /**
   * A loan in transit has ended, which leaves room under its borrower's contract but at no site.
   */
  public void cameFreeUnderContract() {
    any = true;
  }

  public boolean isEmpty() {
    return !any;
  }

  List<SiteSlots> sites() {
    return sites;
  }

  void clear() {
    any = false;
    sites.clear();
  }
}
