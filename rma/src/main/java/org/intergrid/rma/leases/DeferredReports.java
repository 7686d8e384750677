package org.intergrid.rma.leases;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.lifecycle.HoldLifeCycle;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CollectOutput;
import org.intergrid.protocol.wire.DeferredReportSent;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LeaseReportOrBuilder;
import org.intergrid.protocol.wire.OutputCollected;
import org.intergrid.protocol.wire.ReportDeferred;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.protocol.wire.StopMachines;
import org.intergrid.rma.site.SiteSettings;

/**
 * Holds back the report of a real lease that was cut short, until the driver has stored what its
 * job wrote. The slots are released at once, and the report keeps the time of that.
 */
final class DeferredReports {
  private static final long PAUSE_MS = 5 * Times.SECOND;

  // Orders are counted, and not time, so that the site's own outage uses up no patience.
  private static final int MOST_UNANSWERED = 12;

  private final SiteSettings settings;
  private final ReportBook book;

  DeferredReports(SiteSettings settings, ReportBook book) {
    this.settings = settings;
    this.book = book;
  }

  /** Whether a lease that ends with this report may have left output at its driver. */
  boolean awaitsOutput(HoldStateOrBuilder hold, LeaseReportOrBuilder report) {
    return settings.config().getRealDriver()
        && hold.getRedemption().getHasServices()
        && HoldLifeCycle.mayRunServices(hold.getPhase())
        && !report.hasOutput();
  }

  void defer(Address holder, LeaseReport report, Context context) {
    ask(
        ReportDeferred.newBuilder().setReport(report).setHolder(holder.toString()).build(),
        context);
  }

  private void ask(ReportDeferred deferred, Context context) {
    context.record(
        deferred.toBuilder()
            .setDueMs(context.nowMs() + PAUSE_MS)
            .setUnanswered(deferred.getUnanswered() + 1)
            .build());
    context.send(driver(), CollectOutput.newBuilder().setId(deferred.getReport().getId()).build());
  }

  void onWake(Context context) {
    for (ReportDeferred due = book.due(context.nowMs());
        due != null;
        due = book.due(context.nowMs())) {
      if (due.getUnanswered() < MOST_UNANSWERED) {
        ask(due, context);
      } else {
        String problem = "the site's driver did not answer, so the job's files are lost";
        send(due, SandboxOutput.newBuilder().addProblems(problem).build(), context);
      }
    }
  }

  void onAnswer(OutputCollected answer, Context context) {
    ReportDeferred deferred = book.find(answer.getId());
    if (deferred != null && answer.getPending()) {
      context.record(deferred.toBuilder().clearUnanswered().build());
    } else if (deferred != null) {
      send(deferred, answer.getOutput(), context);
    }
  }

  private void send(ReportDeferred deferred, SandboxOutput output, Context context) {
    String id = deferred.getReport().getId();
    context.record(DeferredReportSent.newBuilder().setId(id).build());
    context.send(
        Address.parse(deferred.getHolder()),
        deferred.getReport().toBuilder().setOutput(output).build());
    context.send(driver(), StopMachines.newBuilder().setId(id).build());
  }

  private Address driver() {
    return Address.driver(settings.config().getName());
  }
}
