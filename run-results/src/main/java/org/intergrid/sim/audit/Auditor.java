package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/** Checks every {@link Invariant} as a run's events go by. It remembers only live work. */
public final class Auditor implements EventSink {
  private final Audits audits = new Audits();
  private @Nullable Address acting;
  private @Nullable SiteAudit actingSite;

  @Override
  public void accept(long atMs, Address source, Message event) {
    if (atMs != audits.log.nowMs || !source.equals(acting)) {
      endTurn();
      audits.log.nowMs = atMs;
      acting = source;
      actingSite = source.role() == Address.Role.SITE ? audits.site(source.name()) : null;
    }
    if (actingSite != null) {
      actingSite.accept(event);
    } else if (source.role() == Address.Role.GATEWAY) {
      audits.gateway(source.name()).accept(event);
    } else if (source.role() == Address.Role.MANAGER) {
      audits.manager(source.name()).accept(event);
    }
  }

  /**
   * Makes the checks that wait for a component's instant to be over. The next component's first
   * event does so too.
   */
  public void endTurn() {
    if (actingSite != null) {
      actingSite.endInstant();
    }
  }

  /** Makes the checks that wait for the end of the run. Call it once. */
  public void finish() {
    endTurn();
    audits.finish();
  }

  public long violationCount() {
    return audits.log.count;
  }

  /** The first hundred violations. */
  public List<Violation> violations() {
    return List.copyOf(audits.log.kept);
  }
}
