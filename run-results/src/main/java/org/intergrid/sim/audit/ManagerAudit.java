package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.Objects;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.HomePart;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.TasksProgressed;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** Follows one grid's requests from submission to their one end. */
final class ManagerAudit {
  String gateway;

  private final String grid;
  private final Audits audits;
  private final ViolationLog log;
  private final StringTable<RequestAudit> live = new StringTable<>();

  /** For each part of an overflowed heterogeneous job but its longest: the request that has it. */
  private final StringTable<RequestAudit> otherParts = new StringTable<>();

  /** The ends of such parts, until that request ends too. */
  private final StringTable<JobEnded> partEnds = new StringTable<>();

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
      submitted(e.getDve());
    } else if (event instanceof JobEnded e) {
      ended(e);
    } else if (event instanceof DveWithdrawn e) {
      RequestAudit request = live.remove(e.getId());
      if (request == null || !request.overflowed) {
        log.report(Invariant.ONE_END, e.getId() + " was withdrawn, but is no overflowed job");
      } else {
        request
            .submitted
            .getHomePartsList()
            .forEach(part -> otherParts.remove(part.getJob().getId()));
      }
    } else if (event instanceof PermissionsReceived e) {
      RequestAudit request = live.get(e.getId());
      for (int i = 0; request != null && i < e.getPermissionsCount(); i++) {
        request.received(e.getPermissions(i).getId());
        request.abroad |= audits.isFromForeignSite(e.getPermissions(i));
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

  private void submitted(SubmitDve dve) {
    audits.handOvers.submitted(grid, dve.getId());
    if (live.putIfAbsent(dve.getId(), new RequestAudit(dve)) != null) {
      log.report(Invariant.ONE_END, dve.getId() + " was submitted twice");
    }
    for (int i = 0; i < dve.getHomePartsCount(); i++) {
      String part = dve.getHomeParts(i).getJob().getId();
      if (!part.equals(dve.getId())) {
        otherParts.put(part, Objects.requireNonNull(live.get(dve.getId())));
      }
    }
  }

  private void ended(JobEnded end) {
    RequestAudit group = otherParts.remove(end.getId());
    if (group != null) {
      audits.checkEnd(end, true);
      audits.site(group.submitted.getHomeSite()).endedElsewhere(end.getId());
      partEnds.put(end.getId(), end);
      return;
    }
    RequestAudit request = live.remove(end.getId());
    audits.checkEnd(end, request != null, request == null || !request.abroad);
    if (request == null) {
      return;
    }
    if (request.overflowed) {
      audits.site(request.submitted.getHomeSite()).endedElsewhere(end.getId());
    }
    String problem =
        end.getOutcome() == Outcome.COMPLETED && !request.abroad
            ? request.shortcoming(partEnds.isEmpty() ? end : whole(request, end))
            : null;
    if (problem != null) {
      log.report(Invariant.FULL_RUN, end.getId() + " completed " + problem);
    }
  }

  /** An end with the slots of all the other parts that ran within it. */
  private JobEnded whole(RequestAudit request, JobEnded end) {
    JobEnded whole = end;
    for (HomePart part : request.submitted.getHomePartsList()) {
      JobEnded other = partEnds.remove(part.getJob().getId());
      if (other != null
          && other.getStartMs() == end.getStartMs()
          && other.getEndMs() <= end.getEndMs()) {
        whole = whole.toBuilder().setSlots(whole.getSlots() + other.getSlots()).build();
      }
    }
    return whole;
  }

  void finish() {
    log.reportLeft(Invariant.ONE_END, live.keys(), "", " never ended in grid " + grid);
  }
}
