package org.intergrid.cli;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;
import org.intergrid.cluster.stepped.VersionChange;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.sim.scenario.EarlierVersions;

/** Two versions decide a scenario alike if its jobs and leases start and end alike. */
final class ScenarioVersionChange implements VersionChange {
  private static final String PROGRAM = "intergrid ";

  @Override
  public List<List<String>> argumentsToTry(String version) {
    return EarlierVersions.settingsToTry(version.replace(PROGRAM, "")).stream()
        .map(settings -> settings.stream().map(setting -> "set=" + setting).toList())
        .toList();
  }

  @Override
  public Optional<Message> decisionIn(Message event) {
    if (event instanceof JobEnded job) {
      // The words of a reason may change between versions, and decide nothing.
      return Optional.of(job.toBuilder().clearReason().build());
    }
    if (event instanceof LeaseStarted) {
      // Its id is a permission's, which is in no result.
      return Optional.of(LeaseStarted.getDefaultInstance());
    }
    if (event instanceof HoldReleased released && released.hasTenure()) {
      return Optional.of(released.getTenure());
    }
    if (event instanceof LeaseShrunk shrunk && shrunk.hasTenure()) {
      return Optional.of(shrunk.getTenure());
    }
    return event instanceof LocalJobStarted || event instanceof LocalJobInterrupted
        ? Optional.of(event)
        : Optional.empty();
  }
}
