package org.intergrid.server.jobs;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.intergrid.broker.OwnProperties;
import org.intergrid.broker.catalogue.RouteProbe;
import org.intergrid.broker.matching.Matchmaker;
import org.intergrid.broker.matching.ReplicaCatalogue;
import org.intergrid.broker.wire.BrokerAnswer;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.broker.wire.BrokerStanding;
import org.intergrid.broker.wire.DescribeBroker;
import org.intergrid.broker.wire.FindJobs;
import org.intergrid.broker.wire.FindReplicas;
import org.intergrid.broker.wire.JobsFound;
import org.intergrid.broker.wire.RemoteBroker;
import org.intergrid.broker.wire.Replica;
import org.intergrid.broker.wire.ReplicaEntry;
import org.intergrid.broker.wire.ReplicasFound;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.ProbeSite;
import org.intergrid.protocol.wire.SiteProbed;
import org.intergrid.server.client.BrokerException;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Problem;
import org.intergrid.server.ledger.DveIds;
import org.intergrid.server.peering.PeerClients;

/** A deployment's brokers, as routes reach them. */
public final class Brokers implements AutoCloseable {
  private static final String PREFIX = "j";

  final Components components;
  final PeerClients peers;
  final BpdlExchange exchange;
  private final DveIds ids;
  private final Map<String, Matchmaker> matchmakers = new ConcurrentHashMap<>();

  public Brokers(Components components) {
    this.components = components;
    ids = new DveIds(components.grids());
    peers = new PeerClients(components);
    exchange = new BpdlExchange(components, peers);
  }

  /** Begins to exchange BPDL with other deployments. */
  public void start() {
    exchange.start();
  }

  @Override
  public void close() {
    exchange.close();
  }

  /**
   * Whether programs run at no site of this deployment, within the grid's reach or not, and at no
   * peer that lends to the grid.
   */
  boolean onlySimulates(String grid) {
    List<RemoteBroker> remote = exchange.current(grid);
    return config(grid).getRealSitesCount() == 0
        && remote.stream()
            .allMatch(
                lender ->
                    lender.getDeclined() || OwnProperties.runsNoPrograms(lender.getProperties()));
  }

  BrokerConfig config(String grid) {
    return components.scenario().brokering().config(grid);
  }

  /** The broker's present replicas are read only if they are needed, since they may be many. */
  Matchmaker matchmaker(String grid, boolean needsReplicas) {
    if (!needsReplicas) {
      return matchmakers.computeIfAbsent(grid, key -> new Matchmaker(config(grid)));
    }
    Map<String, ReplicaEntry> present = new LinkedHashMap<>();
    BrokerConfig config = config(grid);
    // The scenario's order of its own files stands, since data sets are cut in that order.
    for (Replica declared : config.getReplicasList()) {
      present.put(declared.getName(), ReplicaEntry.newBuilder().setRemoved(true).build());
    }
    for (Replica replica : replicas(grid, FindReplicas.newBuilder(), Integer.MAX_VALUE)) {
      present.put(replica.getName(), ReplicaEntry.newBuilder().setReplica(replica).build());
    }
    return new Matchmaker(config, new ReplicaCatalogue(config.getReplicasList(), present));
  }

  /** The broker limits an answer's size, so this may take several questions. */
  List<Replica> replicas(String grid, FindReplicas.Builder question, int most) {
    List<Replica> all = new ArrayList<>();
    for (boolean more = true; more && all.size() < most; ) {
      ReplicasFound found =
          ask(grid, question.setLimit(most - all.size()).build(), ReplicasFound.class);
      all.addAll(found.getReplicasList());
      found.getReplicasList().forEach(replica -> question.setAfter(replica.getName()));
      more = found.getMore();
    }
    return all;
  }

  /** Asks the sites of a broker's catalogue whether they are up, each when it first matters. */
  RouteProbe probe() {
    Map<String, Boolean> up = new HashMap<>();
    return route -> up.computeIfAbsent(route.site(), this::isUp);
  }

  private boolean isUp(String site) {
    Message probe = ProbeSite.getDefaultInstance();
    return Problem.await(components.host().send(Address.client("probe"), Address.site(site), probe))
        .stream()
        .anyMatch(answer -> answer instanceof SiteProbed probed && probed.getUp());
  }

  /** The same on every node, so that a repeated submission meets its jobs. */
  static String submissionId(String grid, Call call) {
    return PREFIX + DveIds.of(grid, call.caller().toString(), call.idempotencyKey());
  }

  /** The grids that may be the home of a job or a submission. */
  List<String> homesOf(String id) {
    return id.startsWith(PREFIX)
        ? ids.gridsOf(id.substring(PREFIX.length()).replaceFirst("\\.\\d+$", ""))
        : components.grids();
  }

  <T> T ask(String grid, Message question, Class<T> type) {
    return components.ask(List.of(Address.broker(grid)), question, type).get(0);
  }

  JobsFound find(String grid, FindJobs.Builder question) {
    return ask(grid, question.build(), JobsFound.class);
  }

  BrokerStanding standing(String grid, String user) {
    return ask(grid, DescribeBroker.newBuilder().setUser(user).build(), BrokerStanding.class);
  }

  BrokerAnswer send(Call call, String grid, Message command) {
    return (BrokerAnswer) components.send(call, Address.broker(grid), command).get(0);
  }

  static Problem problem(BrokerError kind, String detail) {
    int status =
        switch (kind) {
          case NO_SUCH_DONE_JOB -> 409;
          case QUOTA_EXCEEDED -> 413;
          case ID_IN_USE -> 422;
          default -> 404;
        };
    return new Problem(status, BrokerException.TYPE_PREFIX + kind, kind + ": " + detail);
  }
}
