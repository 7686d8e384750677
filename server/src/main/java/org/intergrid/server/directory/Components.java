package org.intergrid.server.directory;

import com.google.protobuf.Message;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Problem;
import org.intergrid.server.wire.DirectorySnapshot;
import org.intergrid.server.wire.FindPeers;
import org.intergrid.server.wire.Peer;
import org.intergrid.server.wire.Peers;
import org.intergrid.sim.scenario.Grid;
import org.intergrid.sim.scenario.Scenario;

/** A deployment's components, as routes reach them. Calls wait, and fail as problems. */
public final class Components {
  private final LiveHost host;
  private final Scenario scenario;
  private final Timing timing;
  private final List<String> grids;
  private final Set<String> gridSet;

  public Components(LiveHost host, Scenario scenario, Timing timing) {
    this.host = host;
    this.scenario = scenario;
    this.timing = timing;
    grids = scenario.grids().stream().map(Grid::name).toList();
    gridSet = Set.copyOf(grids);
  }

  public LiveHost host() {
    return host;
  }

  public Scenario scenario() {
    return scenario;
  }

  /** What components are told about the network. */
  public Timing timing() {
    return timing;
  }

  /** This deployment's own grids, in the scenario's order. */
  public List<String> grids() {
    return grids;
  }

  public boolean hasGrid(String name) {
    return gridSet.contains(name);
  }

  /** The name, if it is one of this deployment's grids; otherwise a problem with that status. */
  public String grid(String name, int status) {
    if (!hasGrid(name)) {
      String some = grids.stream().limit(10).collect(Collectors.joining(", "));
      throw new Problem(status, "no grid here is named '" + name + "'; there are " + some);
    }
    return name;
  }

  /** The grid that a call's query names, or else all. */
  public List<String> grids(Call call) {
    return call.query("grid").map(name -> List.of(grid(name, 404))).orElse(grids);
  }

  /** Sends in the caller's name. Returns the answers once the decision is journalled. */
  public List<Message> send(Call call, Address to, Message message) {
    return Problem.await(host.send(Address.client(call.caller().name()), to, message));
  }

  public <T> T snapshot(Address of, Class<T> type) {
    return type.cast(Problem.await(host.snapshot(of)));
  }

  public <T> List<T> snapshots(Collection<Address> of, Class<T> type) {
    return gather(of, host::snapshot, type);
  }

  /** Puts one question to several components at once. */
  public <T> List<T> ask(Collection<Address> of, Message question, Class<T> type) {
    return gather(of, address -> host.ask(address, question), type);
  }

  private static <T> List<T> gather(
      Collection<Address> of, Function<Address, CompletableFuture<Message>> ask, Class<T> type) {
    List<CompletableFuture<Message>> answers = of.stream().map(ask).toList();
    return answers.stream().map(Problem::await).map(type::cast).toList();
  }

  /** The gateways that serve some grids. */
  public List<GatewaySnapshot> gateways(List<String> served) {
    return snapshots(
        served.stream().map(scenario::gatewayOf).distinct().map(Address::gateway).toList(),
        GatewaySnapshot.class);
  }

  /** Every site that there has been, in order, those that have left included. */
  public List<String> siteNames() {
    return snapshot(Address.DIRECTORY, DirectorySnapshot.class).getSitesList();
  }

  public List<Peer> peers() {
    Message peers = Problem.await(host.ask(Address.DIRECTORY, FindPeers.getDefaultInstance()));
    return ((Peers) peers).getPeersList();
  }

  public Optional<Peer> peerNamed(String name) {
    return peers().stream().filter(peer -> peer.getName().equals(name)).findFirst();
  }

  /** The peer that makes a call. One that has never had a contract is refused. */
  public Peer peerOf(Call call) {
    String name = call.caller().name();
    return peerNamed(name)
        .filter(peer -> peer.getContracted() && call.caller().role() == CertificateRole.PEER)
        .orElseThrow(
            () -> Problem.forbidden("'" + name + "' has no contract with this deployment"));
  }

  public Optional<Peer> peerWith(String grid) {
    return peers().stream().filter(peer -> peer.getGridsList().contains(grid)).findFirst();
  }
}
