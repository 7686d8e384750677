package org.intergrid.rma;

import com.google.protobuf.Message;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.AgentCall;
import org.intergrid.protocol.wire.DismissAgent;
import org.intergrid.protocol.wire.DrainSite;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.ProbeSite;
import org.intergrid.protocol.wire.SitePresence;
import org.intergrid.protocol.wire.SiteWasDown;
import org.intergrid.rma.assertions.AgentWatch;
import org.intergrid.rma.leases.Downtimes;
import org.intergrid.rma.leases.DriverAnswers;
import org.intergrid.rma.leases.DriverUpdates;
import org.intergrid.rma.site.SiteSettings;

/**
 * Passes on the messages that come from neither a gateway nor a DVE Manager: those of a site's
 * operator, its host, its driver and its agent.
 */
final class OutsideMessages {
  private final SiteSettings settings;
  private final Outages outages;
  private final HealthChanges healthChanges;
  private final Downtimes downtimes;
  private final AgentWatch agentWatch;
  private final DriverAnswers driverAnswers;
  private final DriverUpdates driverUpdates;

  OutsideMessages(
      SiteSettings settings,
      Outages outages,
      HealthChanges healthChanges,
      Downtimes downtimes,
      AgentWatch agentWatch,
      DriverAnswers driverAnswers,
      DriverUpdates driverUpdates) {
    this.settings = settings;
    this.outages = outages;
    this.healthChanges = healthChanges;
    this.downtimes = downtimes;
    this.agentWatch = agentWatch;
    this.driverAnswers = driverAnswers;
    this.driverUpdates = driverUpdates;
  }

  void onMessage(Address from, Message message, Context context) {
    if (message instanceof SiteWasDown down) {
      downtimes.onDown(down, context);
    } else if (message instanceof FailSite failure) {
      healthChanges.onFailure(failure, context);
    } else if (message instanceof ProbeSite) {
      context.send(from, outages.probe());
    } else if (message instanceof SitePresence presence) {
      healthChanges.onPresence(presence.getPresent(), context);
    } else if (message instanceof DrainSite drain) {
      healthChanges.onDrain(drain.getDraining(), context);
    } else if (message instanceof AgentCall call) {
      Address driver = Address.driver(settings.config().getName());
      agentWatch.onCall(from, call, answer -> onDriverMessage(driver, answer, context), context);
    } else if (message instanceof DismissAgent) {
      agentWatch.onDismiss(from, context);
    } else if (from.role() == Address.Role.DRIVER && !settings.config().getAgent()) {
      onDriverMessage(from, message, context);
    }
  }

  private void onDriverMessage(Address from, Message message, Context context) {
    if (message instanceof DriverReport report) {
      healthChanges.onDriverReport(report, context);
      context.send(from, driverAnswers.machinesToKeep());
      driverUpdates.onReport(report, context);
    } else {
      driverAnswers.onMessage(message, context);
    }
  }
}
