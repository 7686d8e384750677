package org.intergrid.sim.scenario.programs;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.GroupShares;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;

/** Writes a site's nodes, and what is free of each over time, into a scheduler's call. */
final class NodeWriter {
  private final NodeTable table;
  private final NodePlan plan;
  private final long nowMs;

  /** By node: the later times at which what is free of it may change. */
  private final Map<Integer, NavigableSet<Long>> changesMs = new HashMap<>();

  NodeWriter(LocalScheduler.SiteNodes nodes, long nowMs) {
    table = nodes.table();
    plan = nodes.plan();
    this.nowMs = nowMs;
    for (NodeAllocation work : nodes.allocations()) {
      for (NodeShare share : work.shares()) {
        Collections.addAll(
            changesMs.computeIfAbsent(share.getNode(), node -> new TreeSet<>()),
            work.startMs(),
            work.endMs());
      }
    }
  }

  void nodes(CallWriter call) {
    call.objects("nodes", table.all(), this::node);
  }

  /** The job, with the cores that it has reserved on each node. */
  void job(CallWriter call, LocalScheduler.Job job) {
    call.job(job);
    call.json.writeObjectPropertyStart("reserved_on");
    for (NodeShare share : GroupShares.merged(job.shares())) {
      call.json.writeNumberProperty(table.get(share.getNode()).name(), share.getCores());
    }
    call.json.writeEndObject();
  }

  private void node(CallWriter call, ComputeNode node) {
    call.json
        .writeStringProperty("name", node.name())
        .writeNumberProperty("cores", node.cores())
        .writeNumberProperty("memory_bytes", node.memoryBytes())
        .writeNumberProperty("gpus", node.gpus())
        .writeNumberProperty("weight", node.weight());
    call.texts("features", node.features());
    call.json.writeArrayPropertyStart("free");
    step(call, node.index(), nowMs);
    changesMs
        .getOrDefault(node.index(), new TreeSet<>())
        .subSet(nowMs, false, Times.NEVER, false)
        .forEach(atMs -> step(call, node.index(), atMs));
    call.json.writeEndArray();
  }

  private void step(CallWriter call, int node, long atMs) {
    call.json
        .writeStartArray()
        .writeNumber(atMs)
        .writeNumber(plan.freeCores(node, atMs))
        .writeNumber(plan.freeMemoryBytes(node, atMs))
        .writeNumber(plan.freeGpus(node, atMs))
        .writeEndArray();
  }
}
