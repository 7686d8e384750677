package org.intergrid.rma.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.NodesSetAside;
import org.intergrid.protocol.wire.SiteConfig;

/**
 * Who has what of a site's nodes. Only events change it: the books of jobs and holds take their
 * shares from it as they apply theirs.
 */
public final class NodeBook {
  private final NodeTable table;

  /** Under preemption the grid's holds are not taken out of it. */
  private final NodePlan localPlan;

  /** The same, summed by kind. */
  private final KindPlan kindPlan;

  /** Holds that were confirmed to replace one another, by the id of the first. */
  private final Map<String, List<NodeAllocation>> holdGroups = new TreeMap<>();

  private final Map<String, String> groupOfHold = new HashMap<>();
  private List<NodeShare> down = List.of();
  private boolean preemption;

  private NodeDivision division;

  NodeBook(SiteConfig site) {
    table = NodeTable.of(site.getNodesList());
    division = new NodeDivision(site, table, NodesSetAside.getDefaultInstance());
    localPlan = new NodePlan(table);
    kindPlan = new KindPlan(table);
  }

  public NodeTable table() {
    return table;
  }

  public NodeDivision division() {
    return division;
  }

  public void divide(SiteConfig site, NodesSetAside aside) {
    division = new NodeDivision(site, table, aside);
  }

  /** A new plan of what failures and holds leave of the nodes that are set aside. */
  public KindPlan asideLeft() {
    KindPlan left = new KindPlan(table);
    left.add(division.localCores(), Long.MIN_VALUE, Times.NEVER, -1);
    left.add(
        down.stream().filter(share -> division.isAside(share.getNode())).toList(),
        Long.MIN_VALUE,
        Times.NEVER,
        -1);
    addHolds(left, -1);
    return left;
  }

  /** What the local scheduler may use. Copy it to plan on. */
  public NodePlan localPlan() {
    return localPlan;
  }

  /** Likewise, by kind. */
  public KindPlan kindPlan() {
    return kindPlan;
  }

  void forget(long beforeMs) {
    localPlan.forget(beforeMs);
    kindPlan.forget(beforeMs);
  }

  /** Gives shares back to the local plan, or with a sign of -1 takes them. */
  public void add(List<NodeShare> shares, long startMs, long endMs, int sign) {
    kindPlan.add(shares, startMs, endMs, sign);
    if (sign > 0) {
      localPlan.giveBack(shares, startMs, endMs);
    } else {
      localPlan.take(shares, startMs, endMs);
    }
  }

  private void addGroup(List<NodeAllocation> group, int sign) {
    SharedNodes.stretches(group)
        .forEach(part -> add(part.shares(), part.startMs(), part.endMs(), sign));
  }

  /** The cores that do not work. */
  public List<NodeShare> down() {
    return down;
  }

  void setDown(List<NodeShare> cores) {
    add(down, Long.MIN_VALUE, Times.NEVER, 1);
    down = cores;
    add(down, Long.MIN_VALUE, Times.NEVER, -1);
  }

  public boolean isPreempting() {
    return preemption;
  }

  void setPreemption(boolean changed) {
    if (changed != preemption) {
      holdGroups.values().forEach(group -> addGroup(group, changed ? 1 : -1));
      preemption = changed;
    }
  }

  /** The holds that the local plan has taken out. */
  public List<NodeAllocation> holdsInLocalPlan() {
    return preemption ? List.of() : holdGroups.values().stream().flatMap(List::stream).toList();
  }

  /** Takes the grid's holds out of a copy of the local plan, unless they are out already. */
  public NodePlan lessGrid(NodePlan plan) {
    if (preemption) {
      addHolds(plan, -1);
    }
    return plan;
  }

  /** Gives the grid's holds back to a copy of the local plan, if they were taken out. */
  public NodePlan withoutGrid(NodePlan plan) {
    if (!preemption) {
      addHolds(plan, 1);
    }
    return plan;
  }

  /** Likewise, for a copy of the plan by kind. */
  public KindPlan withoutGrid(KindPlan plan) {
    if (!preemption) {
      addHolds(plan, 1);
    }
    return plan;
  }

  private void addHolds(KindPlan plan, int sign) {
    for (List<NodeAllocation> group : holdGroups.values()) {
      SharedNodes.stretches(group)
          .forEach(part -> plan.add(part.shares(), part.startMs(), part.endMs(), sign));
    }
  }

  private void addHolds(NodePlan plan, int sign) {
    holdGroups.values().forEach(group -> SharedNodes.add(plan, group, sign));
  }

  /** A hold and those that it shares its nodes with, or nothing if there is no such hold. */
  public List<NodeAllocation> groupOf(String holdId) {
    String group = groupOfHold.get(holdId);
    return group == null ? List.of() : holdGroups.getOrDefault(group, List.of());
  }

  /** A group has the id of its first hold, which may have been alone until then. */
  public static String groupName(HoldStateOrBuilder hold) {
    return hold.getGroup().isEmpty() ? hold.getId() : hold.getGroup();
  }

  /**
   * Whether the local plan has more on a node that is down than the node has left, from a time on.
   */
  public boolean isOverbooked(long fromMs) {
    return localPlan.isOverbooked(down, fromMs, Times.NEVER);
  }

  /** A hold as it takes nodes. */
  public static NodeAllocation allocation(HoldStateOrBuilder hold) {
    return new NodeAllocation(
        hold.getId(),
        NodeAllocation.Kind.GUEST,
        hold.getStartMs(),
        hold.getEndMs(),
        List.copyOf(hold.getSharesList()));
  }

  /** Takes note of a hold that is new, or has changed its window or its nodes. */
  public void put(HoldStateOrBuilder hold) {
    remove(hold.getId());
    String group = groupName(hold);
    groupOfHold.put(hold.getId(), group);
    List<NodeAllocation> members = new ArrayList<>(groupOf(hold.getId()));
    members.add(allocation(hold));
    replace(group, members);
  }

  public void remove(String holdId) {
    List<NodeAllocation> members = groupOf(holdId);
    String group = groupOfHold.remove(holdId);
    if (group != null) {
      replace(group, members.stream().filter(other -> !other.id().equals(holdId)).toList());
    }
  }

  private void replace(String group, List<NodeAllocation> members) {
    List<NodeAllocation> old =
        members.isEmpty() ? holdGroups.remove(group) : holdGroups.put(group, members);
    if (!preemption) {
      addGroup(old == null ? List.of() : old, 1);
      addGroup(members, -1);
    }
  }
}
