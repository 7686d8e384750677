package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.TasksProgressed;
import org.jspecify.annotations.Nullable;

/** Follows one grid's requests from submission to their one end. */
final class ManagerAudit {
  String gateway;

  private final String grid;
  private final Audits audits;
  private final ViolationLog log;
  private final Map<String, RequestAudit> live = new HashMap<>();

  ManagerAudit(String grid, Audits audits) {
    this.grid = grid;
    this.audits = audits;
    gateway = grid;
    log = audits.log;
  }

  @Nullable RequestAudit request(String id) {
    return live.get(id);
  }

  void accept(Message event) {
    if (event instanceof DveSubmitted e) {
      if (live.putIfAbsent(e.getDve().getId(), new RequestAudit(e.getDve())) != null) {
        log.report(Invariant.ONE_END, e.getDve().getId() + " was submitted twice");
      }
    } else if (event instanceof JobEnded e) {
      ended(e);
    } else if (event instanceof DveWithdrawn e) {
      RequestAudit request = live.remove(e.getId());
      if (request == null || request.submitted.getHomeSite().isEmpty()) {
        log.report(Invariant.ONE_END, e.getId() + " was withdrawn, but is no overflowed job");
      }
    } else if (event instanceof PermissionsReceived e) {
      RequestAudit request = live.get(e.getId());
      for (int i = 0; request != null && i < e.getPermissionsCount(); i++) {
        request.received(e.getPermissions(i).getId());
      }
    } else if (event instanceof AttemptLost e) {
      RequestAudit request = live.get(e.getId());
      if (request != null) {
        request.attemptLost(log.nowMs);
      }
    } else if (event instanceof DveStarted e) {
      RequestAudit request = live.get(e.getId());
      if (request != null) {
        request.started(e);
      }
    } else if (event instanceof TasksProgressed e) {
      RequestAudit request = live.get(e.getId());
      if (request != null) {
        request.progressed(e, log.nowMs);
      }
    } else if (event instanceof DveResized e) {
      RequestAudit request = live.get(e.getId());
      if (request != null) {
        request.resized(log.nowMs, e.getSlots());
      }
    } else if (event instanceof ManagerConfigured e && !e.getConfig().getGateway().isEmpty()) {
      gateway = e.getConfig().getGateway();
    }
  }

  private void ended(JobEnded end) {
    RequestAudit request = live.remove(end.getId());
    audits.checkEnd(end, request != null);
    if (request == null) {
      return;
    }
    if (!request.submitted.getHomeSite().isEmpty()) {
      audits.site(request.submitted.getHomeSite()).endedElsewhere(end.getId());
    }
    String problem = end.getOutcome() == Outcome.COMPLETED ? request.shortcoming(end) : null;
    if (problem != null) {
      log.report(Invariant.FULL_RUN, end.getId() + " completed " + problem);
    }
  }

  void finish() {
    log.reportLeft(Invariant.ONE_END, live.keySet(), "", " never ended in grid " + grid);
  }
}
