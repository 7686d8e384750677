package org.intergrid.engine;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;

/**
 * A model whose isolated components each take many turns in a row. Its events are those of the
 * original, in the same order. Use it only to run to the end, since such components cannot be
 * looked into or replaced.
 *
 * @param isIsolated whether a component will never send a message, or get one from another
 */
public record IsolatingModel(Model original, Predicate<Address> isIsolated) implements Model {
  @Override
  public long seed() {
    return original.seed();
  }

  @Override
  public List<Address> addresses() {
    return original.addresses();
  }

  @Override
  public Component create(Address address) {
    return isIsolated.test(address)
        ? new IsolatedComponent(original, address)
        : original.create(address);
  }

  @Override
  public Network network() {
    return original.network();
  }

  @Override
  public Iterator<Feed> feed(Address address) {
    return isIsolated.test(address) ? Collections.emptyIterator() : original.feed(address);
  }
}
