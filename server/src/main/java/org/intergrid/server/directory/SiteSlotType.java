package org.intergrid.server.directory;

import com.google.protobuf.Message;
import java.util.function.Supplier;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.sim.scenario.Site;

/** A site's slot type, for its driver to count slots by. The API may change the scenario's. */
public final class SiteSlotType implements Supplier<SlotType> {
  private final LiveHost host;
  private final Address site;
  private volatile SlotType latest;

  public SiteSlotType(LiveHost host, Site declared) {
    this.host = host;
    site = Address.site(declared.name());
    latest = declared.config().getSlotType();
  }

  /**
   * Takes each of the site's orders to its driver. The answer to a report is the time to look
   * again, and if that fails, the next one will do.
   */
  public void onOrder(Message order) {
    if (order instanceof KeepMachines) {
      var unused =
          host.snapshot(site)
              .thenAccept(state -> latest = ((SiteSnapshot) state).getConfig().getSlotType());
    }
  }

  @Override
  public SlotType get() {
    return latest;
  }
}
