package org.intergrid.protocol.hosting;

import java.util.List;
import org.intergrid.protocol.policy.PeerBalance;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.PolicyContext.ComponentKind;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;

/** What a component shows its policies. {@link PolicyContext} says what each answer means. */
public interface ComponentView {
  ComponentKind component();

  String name();

  int slots();

  /** In any order. */
  List<Work> running();

  List<WaitingWork> waiting();

  default List<PeerBalance> balances() {
    return List.of();
  }

  default PeerBalance balance(String peer) {
    return balances().stream()
        .filter(one -> one.peer().equals(peer))
        .findFirst()
        .orElseGet(() -> new PeerBalance(peer, 0, 0));
  }
}
