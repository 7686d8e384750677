package org.intergrid.sim.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.PartPromised;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.sim.audit.tables.StringTable;

/** Holds each move of one gateway's own demands against the start that the demand was promised. */
final class MoveAudit {
  private final String gateway;
  private final ViolationLog log;

  /**
   * For each demand that has had a promise: when the work of each of its parts begins at the
   * latest.
   */
  private final StringTable<Map<String, Long>> runTimes = new StringTable<>();

  private final StringTable<MoveBegun> movingTo = new StringTable<>();
  private long slackMs;

  /** Where messages are seldom late, a move may gain less than the slack in its permission. */
  private boolean comparesPlans;

  MoveAudit(String gateway, ViolationLog log) {
    this.gateway = gateway;
    this.log = log;
  }

  void configure(GatewayConfig config) {
    slackMs = config.getTiming().getSlackMs();
  }

  void expectPunctuality() {
    comparesPlans = true;
  }

  void promised(PartPromised event) {
    if (event.getPromise().hasRunAtMs()) {
      runTimes
          .computeIfAbsent(event.getDemandId(), id -> new HashMap<>())
          .put(event.getPromise().getId(), event.getPromise().getRunAtMs());
    }
  }

  void granted(Permission permission) {
    Map<String, Long> parts = movingTo.isEmpty() ? null : runTimes.get(permission.getDemandId());
    if (parts != null) {
      long runMs = permission.getRunByMs();
      if (comparesPlans) {
        runMs =
            permission.hasRunFromMs()
                ? permission.getRunFromMs()
                : Math.max(permission.getStartMs(), runMs - slackMs);
      }
      parts.putIfAbsent(permission.getId(), runMs);
    }
  }

  void begun(MoveBegun event) {
    movingTo.put(event.getChosen().getDemandId(), event);
  }

  void abandoned(MoveAbandoned event) {
    movingTo.remove(event.getDemandId());
  }

  void completed(MoveCompleted event) {
    MoveBegun begun = movingTo.remove(event.getDemandId());
    List<String> newIds = begun == null ? List.of() : begun.getChosen().getPartIdsList();
    Map<String, Long> parts =
        Objects.requireNonNullElseGet(runTimes.get(event.getDemandId()), HashMap::new);
    if (begun == null || (!event.getForced() && !parts.keySet().containsAll(newIds))) {
      report(event, "gave up its booking before it had another");
    } else if (!event.getForced()
        && !begun.getForChange()
        && latest(parts, newIds) > latest(parts, event.getOldPartIdsList())) {
      report(event, "moved to a later start");
    }
    event.getOldPartIdsList().forEach(parts::remove);
  }

  private static long latest(Map<String, Long> parts, List<String> ids) {
    return ids.stream().mapToLong(id -> parts.getOrDefault(id, Long.MAX_VALUE)).max().orElse(0);
  }

  void closed(String demandId) {
    runTimes.remove(demandId);
    movingTo.remove(demandId);
  }

  private void report(MoveCompleted event, String what) {
    log.report(Invariant.MOVES, event.getDemandId() + " at gateway " + gateway + " " + what);
  }
}
