package org.intergrid.server.directory;

import com.google.protobuf.Message;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Answering;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.SitePresence;
import org.intergrid.server.wire.Declaration;
import org.intergrid.server.wire.DirectorySnapshot;
import org.intergrid.server.wire.FindPeers;
import org.intergrid.server.wire.ListSite;
import org.intergrid.server.wire.NoteContract;
import org.intergrid.server.wire.Peer;
import org.intergrid.server.wire.PeerRemoved;
import org.intergrid.server.wire.PeerSet;
import org.intergrid.server.wire.Peers;
import org.intergrid.server.wire.RemovePeer;
import org.intergrid.server.wire.ScenarioDeclared;
import org.intergrid.server.wire.SetPeer;
import org.intergrid.server.wire.SiteListed;

/** The one component that knows every site and peer of a deployment. */
public final class Directory implements Component, Answering {
  private final Set<String> sites = new TreeSet<>();
  private final Map<String, Peer> peers = new TreeMap<>();
  private Declaration declared = Declaration.getDefaultInstance();

  @Override
  public void onMessage(Address from, Message message, Context context) {
    if (message instanceof Declaration declaration) {
      declare(declaration, context);
    } else if (message instanceof ListSite site && !sites.contains(site.getName())) {
      context.record(SiteListed.newBuilder().setName(site.getName()).build());
    } else if (message instanceof SetPeer set) {
      setPeer(set.getPeer(), context);
      context.send(from, peers());
    } else if (message instanceof NoteContract contract) {
      Peer peer = peers.get(contract.getPeer());
      if (peer != null && !peer.getContracted()) {
        context.record(PeerSet.newBuilder().setPeer(peer.toBuilder().setContracted(true)).build());
      }
    } else if (message instanceof RemovePeer removal && peers.containsKey(removal.getName())) {
      context.record(PeerRemoved.newBuilder().setName(removal.getName()).build());
    }
  }

  /**
   * Tells components of the sites and contracts that were added to the scenario or removed from it.
   * They get changed ones through their configuration, which cannot express a removal.
   */
  private void declare(Declaration next, Context context) {
    Set<String> before = new HashSet<>(declared.getSitesList());
    Set<String> after = new HashSet<>(next.getSitesList());
    for (String site : sites) {
      if (before.contains(site) != after.contains(site)) {
        context.send(
            Address.site(site), SitePresence.newBuilder().setPresent(after.contains(site)).build());
      }
    }
    Set<EndContract> kept = new HashSet<>(next.getContractsList());
    for (EndContract contract : declared.getContractsList()) {
      if (!kept.contains(contract)) {
        context.send(Address.gateway(contract.getBorrower()), contract);
        context.send(Address.gateway(contract.getLender()), contract);
      }
    }
    context.record(ScenarioDeclared.newBuilder().setDeclaration(next).build());
  }

  private void setPeer(Peer peer, Context context) {
    boolean contracted = false;
    for (Peer known : peers.values()) {
      if (known.getName().equals(peer.getName())) {
        contracted = known.getContracted();
      } else if (!Collections.disjoint(known.getGridsList(), peer.getGridsList())) {
        return;
      }
    }
    context.record(
        PeerSet.newBuilder().setPeer(peer.toBuilder().setContracted(contracted)).build());
  }

  private Peers peers() {
    return Peers.newBuilder().addAllPeers(peers.values()).build();
  }

  @Override
  public Message answer(Message question, long nowMs) {
    if (question instanceof FindPeers) {
      return peers();
    }
    throw new IllegalArgumentException("the directory answers only FindPeers");
  }

  @Override
  public void onWake(Context context) {
    // Nothing here depends on time.
  }

  @Override
  public void apply(Message event, long atMs) {
    if (event instanceof ScenarioDeclared scenario) {
      declared = scenario.getDeclaration();
      sites.addAll(declared.getSitesList());
    } else if (event instanceof SiteListed site) {
      sites.add(site.getName());
    } else if (event instanceof PeerSet set) {
      peers.put(set.getPeer().getName(), set.getPeer());
    } else if (event instanceof PeerRemoved removed) {
      peers.remove(removed.getName());
    }
  }

  @Override
  public long nextWakeMs() {
    return Times.NEVER;
  }

  @Override
  public boolean busy() {
    return false;
  }

  @Override
  public Message snapshot() {
    return DirectorySnapshot.newBuilder()
        .setDeclaration(declared)
        .addAllSites(sites)
        .addAllPeers(peers.values())
        .build();
  }

  @Override
  public void restore(Message snapshot) {
    DirectorySnapshot state = (DirectorySnapshot) snapshot;
    declared = state.getDeclaration();
    sites.addAll(state.getSitesList());
    state.getPeersList().forEach(peer -> peers.put(peer.getName(), peer));
  }
}
