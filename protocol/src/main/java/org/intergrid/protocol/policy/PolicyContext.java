package org.intergrid.protocol.policy;

import java.util.List;

/**
 * What one policy of one component can see and remember. It always shows the present, and is for
 * use only while the component is calling the policy.
 */
public interface PolicyContext {
  /** The kinds of component that have policies. */
  enum ComponentKind {
    SITE,
    GATEWAY,
    DVE_MANAGER
  }

  ComponentKind component();

  /** A site's name, as {@code grid/site}, or else the grid's. */
  String name();

  String grid();

  long nowMs();

  /**
   * The size: the slots that work at a site, those that a gateway's sites give it, or those that a
   * DVE Manager's running DVEs hold.
   */
  int slots();

  /** The work that is running, by its start and then its id. Each call makes a new list. */
  List<Work> running();

  /** The work that waits, in queue order. Each call makes a new list. */
  List<WaitingWork> waiting();

  /**
   * Usage by user, in which slot time counts half as much after each half-life. A component counts
   * only what is asked for, so first ask for each half-life in {@link Policy#attach}. A site counts
   * its local jobs, and no guests.
   */
  RecentUsage usage(long halfLifeMs);

  /** At a gateway, the balance with each peer, by name. Other components have no peers. */
  List<PeerBalance> balances();

  /** The balance with one peer, which is even if there has been no trade. */
  PeerBalance balance(String peer);

  Memory memory();

  /** A number in [0, 1) that depends only on the seed, the component, the policy and the key. */
  double random(String key);
}
