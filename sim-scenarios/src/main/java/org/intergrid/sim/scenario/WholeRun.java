package org.intergrid.sim.scenario;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Network;
import org.intergrid.gateway.Gateway;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.sim.scenario.messages.JobTopic;

/** A federation for a single run in one process, whose components can be looked into. */
public final class WholeRun implements Model {
  private final Federation federation;
  private final Network network;
  private final Map<String, Gateway> gateways = new HashMap<>();

  WholeRun(Federation federation, Network network) {
    this.federation = federation;
    this.network = network;
  }

  /** A gateway as it stands in the run. */
  public Gateway gateway(String name) {
    return Objects.requireNonNull(gateways.get(name), name);
  }

  /** Which of the run's messages are about the job or request with this id. */
  public JobTopic topic(String id) {
    return federation.topic(id);
  }

  @Override
  public long seed() {
    return federation.seed();
  }

  @Override
  public List<Address> addresses() {
    return federation.addresses();
  }

  @Override
  public Component create(Address address) {
    Component bare = federation.bare(address);
    if (bare instanceof Gateway gateway) {
      gateways.put(address.name(), gateway);
    }
    return federation.wrapped(address, bare);
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  public Iterator<Feed> feed(Address address) {
    return federation.feed(address);
  }
}
