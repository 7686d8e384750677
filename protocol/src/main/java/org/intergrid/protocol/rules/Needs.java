package org.intergrid.protocol.rules;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotType;

/** Whether a site's slots will do for a request. */
public final class Needs {
  private Needs() {}

  /** A type that gives no cores or speed has one core, at speed 1. */
  public static boolean met(SlotNeeds needs, String site, SlotType type) {
    SlotType least = needs.getType();
    return (needs.getSitesCount() == 0 || needs.getSitesList().contains(site))
        && (needs.getGridsCount() == 0 || needs.getGridsList().contains(Address.gridOf(site)))
        && !needs.getExcludedSitesList().contains(site)
        && !(needs.getNotPreemptible() && type.getPreemptible())
        && Math.max(1, type.getCores()) >= least.getCores()
        && type.getMemoryBytes() >= least.getMemoryBytes()
        && (type.getSpeed() == 0 ? 1 : type.getSpeed()) >= least.getSpeed()
        && (least.getArchitecture().isEmpty()
            || least.getArchitecture().equals(type.getArchitecture()))
        && type.getLabelsList().containsAll(least.getLabelsList());
  }
}
