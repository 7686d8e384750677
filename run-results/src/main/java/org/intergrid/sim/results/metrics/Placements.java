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
import org.intergrid.sim.results.rows.HoldKey;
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

  private final long fromMs;

  /** Rows are cut to begin at a time, as their leases are. */
  Placements(RowSink[] sinks, long fromMs) {
    this.sinks = sinks;
    this.fromMs = fromMs;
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
          LeaseRow.atHome(e.getId(), site, e.getSlots(), e.getStartMs(), atMs));
    } else if (event instanceof LocalJobInterrupted e) {
      write(
          work,
          work.jobs.remove(e.getId()),
          LeaseRow.atHome(e.getId(), site, e.getSlots(), e.getStartMs(), atMs));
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

  /** Follows an event that ended a lease whose rows an earlier span's results have. */
  void writtenEarlier(String site, Message event) {
    PlacedWork work = bySite.get(site);
    if (work != null && event instanceof LeaseShrunk e) {
      work.holds.put(e.getId(), e.getSharesList());
    } else if (work != null && event instanceof LocalJobInterrupted e) {
      work.jobs.remove(e.getId());
    }
  }

  /** Takes the part so far of a lease that goes on beyond the events. */
  void unfinished(HoldKey hold, LeaseRow lease) {
    PlacedWork work = bySite.get(hold.site());
    if (work != null) {
      write(work, (lease.via().isEmpty() ? work.jobs : work.holds).get(hold.id()), lease);
    }
  }

  private void write(PlacedWork work, @Nullable List<NodeShare> shares, LeaseRow lease) {
    for (NodeShare share : shares == null ? List.<NodeShare>of() : shares) {
      PlacementRow row =
          new PlacementRow(lease.since(fromMs), work.table.get(share.getNode()).name(), share);
      for (RowSink sink : sinks) {
        sink.placement(row);
      }
    }
  }
}
