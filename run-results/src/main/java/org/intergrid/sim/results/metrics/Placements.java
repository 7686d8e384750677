package org.intergrid.sim.results.metrics;

import com.google.protobuf.Message;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.HoldPlaced;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.PlacementRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Finds the rows of placements.csv in the events of the sites that have nodes. */
final class Placements {
  private record PlacedWork(
      NodeTable table, Map<String, List<NodeShare>> jobs, Map<String, List<NodeShare>> holds) {}

  private final Map<String, PlacedWork> bySite = new HashMap<>();
  private final RowSink[] sinks;

  Placements(RowSink[] sinks) {
    this.sinks = sinks;
  }

  void accept(long atMs, String site, Message event) {
    if (event instanceof SiteConfigured e && e.getConfig().getNodesCount() > 0) {
      bySite.computeIfAbsent(
          site,
          unused ->
              new PlacedWork(
                  NodeTable.of(e.getConfig().getNodesList()), new HashMap<>(), new HashMap<>()));
      Arrays.stream(sinks).forEach(sink -> sink.hasNodes(site));
    }
    PlacedWork work = bySite.isEmpty() ? null : bySite.get(site);
    if (work == null) {
      return;
    }
    if (event instanceof LocalJobStarted e) {
      work.jobs.put(e.getId(), e.getSharesList());
    } else if (event instanceof JobEnded e) {
      write(
          work,
          work.jobs.remove(e.getId()),
          new LeaseRow(e.getId(), site, e.getSlots(), e.getStartMs(), atMs, List.of()));
    } else if (event instanceof LocalJobInterrupted e) {
      write(
          work,
          work.jobs.remove(e.getId()),
          new LeaseRow(e.getId(), site, e.getSlots(), e.getStartMs(), atMs, List.of()));
    } else if (event instanceof SlotsConfirmed e) {
      work.holds.put(e.getHold().getId(), e.getSharesList());
    } else if (event instanceof HoldPlaced e) {
      work.holds.put(e.getId(), e.getSharesList());
    } else if (event instanceof LeaseShrunk e) {
      List<NodeShare> before = work.holds.put(e.getId(), e.getSharesList());
      if (e.hasTenure()) {
        write(work, before, LeaseRow.of(e.getTenure(), site, atMs));
      }
    } else if (event instanceof HoldReleased e) {
      List<NodeShare> before = work.holds.remove(e.getId());
      if (e.hasTenure()) {
        write(work, before, LeaseRow.of(e.getTenure(), site, atMs));
      }
    }
  }

  private void write(PlacedWork work, @Nullable List<NodeShare> shares, LeaseRow lease) {
    for (NodeShare share : shares == null ? List.<NodeShare>of() : shares) {
      PlacementRow row = new PlacementRow(lease, work.table.get(share.getNode()).name(), share);
      for (RowSink sink : sinks) {
        sink.placement(row);
      }
    }
  }
}
