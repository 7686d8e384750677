package org.intergrid.sim.scenario;

import java.util.List;
import org.intergrid.sim.scenario.keys.GatewayKeys;

/** How this version may be made to repeat a run that another one made. */
public final class EarlierVersions {
  private EarlierVersions() {}

  /**
   * The settings to try in turn, each a list of {@code KEY=VALUE}. None is sure to give the same
   * run, since corrections cannot be turned off, so the caller must check what comes out.
   */
  public static List<List<String>> settingsToTry(String version) {
    return version.equals("0.1.0")
        ? List.of(List.of(GatewayKeys.REBOOKING.name() + "=false"), List.of())
        : List.of(List.of());
  }
}
