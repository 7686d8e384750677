package org.intergrid.rma;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.hosting.ComponentView;
import org.intergrid.protocol.policy.PolicyContext.ComponentKind;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.rma.leases.GuestWork;

/** What a site shows its policies. */
final class SiteView implements ComponentView {
  private final SiteState site;
  private final boolean showsGuests;

  SiteView(SiteState site, boolean showsGuests) {
    this.site = site;
    this.showsGuests = showsGuests;
  }

  @Override
  public ComponentKind component() {
    return ComponentKind.SITE;
  }

  @Override
  public String name() {
    return site.settings.config().getName();
  }

  @Override
  public int slots() {
    return site.capacity.usable();
  }

  @Override
  public List<Work> running() {
    List<Work> running = new ArrayList<>(site.jobWork.running());
    if (showsGuests) {
      running.addAll(GuestWork.running(site.holds));
    }
    return running;
  }

  @Override
  public List<WaitingWork> waiting() {
    return site.jobWork.waiting();
  }
}
