package org.intergrid.protocol.rules;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.wire.AssertedKind;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotType;

/** Whether a site's slots will do for a request. */
public final class Needs {
  private Needs() {}

  /** For a site without nodes. A type that gives no cores or speed has one core, at speed 1. */
  public static boolean met(SlotNeeds needs, String site, SlotType type) {
    SlotType least = needs.getType();
    JobResources wanted = needs.getResources();
    return metBySite(needs, site, type)
        && type.getMemoryBytes() >= least.getMemoryBytes()
        && type.getLabelsList().containsAll(least.getLabelsList())
        && isMetWithoutNodes(type, wanted);
  }

  private static boolean isMetWithoutNodes(SlotType type, JobResources wanted) {
    return wanted.getGpusPerNode() == 0
        && wanted.getTotalGpus() == 0
        && NodeFit.hasFeatures(type.getLabelsList(), wanted)
        && (wanted.getPartsCount() == 0
            || wanted.getPartsList().stream()
                .allMatch(
                    part ->
                        isMetWithoutNodes(type, part.getResources())
                            && hasMemory(type, part.getSlots(), part.getResources())));
  }

  /** Whether an asserted site will do for so many slots, were it idle and wide enough. */
  public static boolean met(SlotNeeds needs, int slots, Assertion site) {
    if (site.getKindsCount() > 0) {
      return mostSlots(needs, site.getSite(), site.getSlotType(), site.getKindsList()) > 0;
    }
    return met(needs, site.getSite(), site.getSlotType())
        && hasMemory(site.getSlotType(), slots, needs.getResources());
  }

  /** A site that does not say what memory its slots have is taken to have enough. */
  private static boolean hasMemory(SlotType type, int slots, JobResources wanted) {
    double nodeBytes =
        (double) wanted.getMemoryPerNodeBytes() * Math.max(1, NodeFit.nodeCount(slots, wanted))
            + wanted.getTotalMemoryBytes();
    return type.getMemoryBytes() == 0
        || type.getMemoryBytes() >= wanted.getMemoryPerCoreBytes() + nodeBytes / Math.max(1, slots);
  }

  /** The most slots that a site with these kinds of node could ever give. */
  public static int mostSlots(
      SlotNeeds needs, String site, SlotType type, List<AssertedKind> kinds) {
    return metBySite(needs, site, type) ? NodeFit.mostSlots(kinds, onNodes(needs, type)) : 0;
  }

  /**
   * What needs come to on nodes: a slot's memory is a core's, and a label that the whole site lacks
   * must be a feature.
   */
  public static JobResources onNodes(SlotNeeds needs, SlotType type) {
    SlotType least = needs.getType();
    if (least.getMemoryBytes() == 0 && least.getLabelsCount() == 0) {
      return needs.getResources();
    }
    JobResources.Builder wanted = needs.getResources().toBuilder();
    wanted.setMemoryPerCoreBytes(Math.max(wanted.getMemoryPerCoreBytes(), least.getMemoryBytes()));
    least.getLabelsList().stream()
        .filter(label -> !type.getLabelsList().contains(label))
        .forEach(wanted::addFeatures);
    return wanted.build();
  }

  private static boolean metBySite(SlotNeeds needs, String site, SlotType type) {
    SlotType least = needs.getType();
    return (needs.getSitesCount() == 0 || needs.getSitesList().contains(site))
        && (needs.getGridsCount() == 0 || needs.getGridsList().contains(Address.gridOf(site)))
        && !needs.getExcludedSitesList().contains(site)
        && !(needs.getNotPreemptible() && type.getPreemptible())
        && Math.max(1, type.getCores()) >= least.getCores()
        && (type.getSpeed() == 0 ? 1 : type.getSpeed()) >= least.getSpeed()
        && (least.getArchitecture().isEmpty()
            || least.getArchitecture().equals(type.getArchitecture()));
  }
}
