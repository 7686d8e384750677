package org.intergrid.protocol.rules;

import java.util.List;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SiteSetup;

/** A request's services as they run at one site, which is known only once slots are granted. */
public final class SiteServices {
  private SiteServices() {}

  public static List<Service> at(String site, RequestSpec spec) {
    for (SiteSetup setup : spec.getSiteSetupsList()) {
      if (setup.getSitesList().contains(site)) {
        return spec.getServicesList().stream().map(service -> after(setup, service)).toList();
      }
    }
    return spec.getServicesList();
  }

  private static Service after(SiteSetup setup, Service service) {
    return service.getCommandCount() == 0
        ? service
        : service.toBuilder()
            .putAllEnvironment(setup.getEnvironmentMap())
            .clearCommand()
            .addAllCommand(setup.getLauncherList())
            .addAllCommand(service.getCommandList())
            .build();
  }
}
