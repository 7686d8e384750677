package org.intergrid.sim.scenario;

import java.util.Iterator;
import java.util.List;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;

/** Another model, to be altered by overriding a method. */
public class ForwardingModel implements Model {
  private final Model inner;

  public ForwardingModel(Model inner) {
    this.inner = inner;
  }

  @Override
  public long seed() {
    return inner.seed();
  }

  @Override
  public List<Address> addresses() {
    return inner.addresses();
  }

  @Override
  public Component create(Address address) {
    return inner.create(address);
  }

  @Override
  public Network network() {
    return inner.network();
  }

  @Override
  public Iterator<Feed> feed(Address address) {
    return inner.feed(address);
  }
}
