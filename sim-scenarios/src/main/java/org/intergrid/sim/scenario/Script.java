package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.sim.scenario.yaml.Place;

/**
 * What a scenario's script comes to. What it does to messages is in the scenario's network faults.
 *
 * @param steps in order of time
 * @param requests in order of time, those that come too late to be submitted included
 */
public record Script(List<Step> steps, List<Request> requests) {
  /** A message for one component. */
  public record Step(long atMs, Address to, Message message) {}

  /**
   * A scripted request.
   *
   * @param destroyed whether a later step destroys it
   */
  public record Request(
      Place place, String name, String grid, long atMs, RequestSpec spec, boolean destroyed) {
    /** Whether it has no end of its own. */
    public boolean openEnded() {
      return spec.getDurationMs() == Times.NEVER && spec.getTaskMsCount() == 0;
    }
  }
}
