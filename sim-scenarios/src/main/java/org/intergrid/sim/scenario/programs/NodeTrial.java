package org.intergrid.sim.scenario.programs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;

/** Tries the actions of one answer, in order, on a copy of the plan of a site's nodes. */
final class NodeTrial {
  private final NodeTable table;
  private final NodePlan plan;
  private final boolean seesNodes;

  /** Where the answer's earlier actions have put jobs. */
  private final Map<String, List<NodeShare>> moved = new HashMap<>();

  NodeTrial(LocalScheduler.SiteNodes nodes, boolean seesNodes) {
    table = nodes.table();
    plan = nodes.plan();
    this.seesNodes = seesNodes;
  }

  /**
   * Moves a job from its reservation to a start, either of which may be NEVER. It goes on the nodes
   * that the action names, or else where the site would put it.
   *
   * @throws BadAnswer if it has no place there
   */
  List<NodeShare> move(LocalScheduler.Job job, long fromMs, long toMs, AnswerFields action) {
    List<NodeShare> held = moved.getOrDefault(job.id(), job.shares());
    plan.giveBack(held, fromMs, Times.plus(fromMs, job.estimateMs()));
    long endMs = Times.plus(toMs, job.estimateMs());
    List<NodeShare> shares;
    if (toMs == Times.NEVER) {
      shares = List.of();
    } else if (action.has("on")) {
      shares = new NamedNodes(table, plan.copy(), toMs, endMs).shares(job, action);
    } else {
      shares = toMs == fromMs ? held : placed(job, toMs, endMs);
    }
    plan.take(shares, toMs, endMs);
    moved.put(job.id(), shares);
    return shares;
  }

  private List<NodeShare> placed(LocalScheduler.Job job, long startMs, long endMs) {
    List<NodeShare> shares = plan.place(job.slots(), job.resources(), null, startMs, endMs);
    if (shares.isEmpty()) {
      throw new BadAnswer(
          "put %s at %d ms, when enough slots are free, but no nodes have what it asks for until %d ms%s"
              .formatted(
                  AnswerReader.shown(job.id()),
                  startMs,
                  endMs,
                  seesNodes
                      ? ""
                      : "; to see the nodes, answer 'hello' with \"sees\": [\"nodes\"]"));
    }
    return shares;
  }
}
