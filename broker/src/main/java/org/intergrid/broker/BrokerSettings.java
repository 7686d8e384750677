package org.intergrid.broker;

import org.intergrid.broker.matching.Matchmaker;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/** The configuration in force, shared by a broker's parts. */
final class BrokerSettings {
  private BrokerConfig config = BrokerConfig.getDefaultInstance();
  private @Nullable Matchmaker matchmaker;

  void set(BrokerConfig changed) {
    config = changed;
    matchmaker = null;
  }

  BrokerConfig get() {
    return config;
  }

  Address address() {
    return Address.broker(config.getGrid());
  }

  Matchmaker matchmaker() {
    if (matchmaker == null) {
      matchmaker = new Matchmaker(config);
    }
    return matchmaker;
  }
}
