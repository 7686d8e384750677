package org.intergrid.server.jobs;

import static org.intergrid.server.jobs.StrictQuery.taking;

import com.google.protobuf.Message;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.broker.catalogue.ReplicaNames;
import org.intergrid.broker.wire.AddReplica;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.broker.wire.FindReplicas;
import org.intergrid.broker.wire.RemoveReplica;
import org.intergrid.broker.wire.Replica;
import org.intergrid.broker.wire.ReplicaAnswer;
import org.intergrid.broker.wire.ReplicaCopy;
import org.intergrid.broker.wire.ReplicaEditor;
import org.intergrid.broker.wire.ReplicaEntry;
import org.intergrid.broker.wire.ReplicasShared;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Operation;
import org.intergrid.server.http.Page;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.http.Routes;
import org.intergrid.text.Wildcards;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The replica catalogue. Every broker has all of it, so the first grid's speaks for them. */
public final class ReplicaRoutes implements Routes {
  private final Brokers brokers;
  private final FileStore files;
  private final String grid;

  public ReplicaRoutes(Brokers brokers, FileStore files) {
    this.brokers = brokers;
    this.files = files;
    grid = brokers.components.grids().get(0);
  }

  @Override
  public String part() {
    return "replicas";
  }

  @Override
  public Map<String, Operation> operations() {
    return Map.of(
        "listReplicas", taking(this::list, "name", "site", "owner", "limit", "after"),
        "addReplica", taking(this::add),
        "removeReplica", taking(this::remove, "name", "site"),
        "getReplicaFile", taking(this::file, "name"));
  }

  private Reply list(Call call) {
    Page page = Page.of(call);
    FindReplicas.Builder question = FindReplicas.newBuilder().setAfter(page.after());
    call.query("name").ifPresent(question::setName);
    call.query("site").ifPresent(question::setSite);
    call.query("owner").ifPresent(question::setOwner);
    return page.reply(
        brokers.replicas(grid, question, page.limit() + 1), Replica::getName, ReplicaRoutes::view);
  }

  private Reply add(Call call) throws IOException {
    JsonNode body = call.json();
    String name = ReplicaNames.bare(body.path("name").asString());
    if (name.isBlank() || Wildcards.isPattern(name)) {
      throw Problem.badRequest("name: must not be empty, or have * or ?");
    }
    Replica.Builder replica = Replica.newBuilder().setName(name);
    JsonNode sites = body.path("sites");
    if (sites.isArray()) {
      sites.forEach(site -> replica.addCopiesBuilder().setSite(site.asString()).setPath(name));
    }
    sites
        .properties()
        .forEach(
            copy ->
                replica
                    .addCopiesBuilder()
                    .setSite(copy.getKey())
                    .setPath(copy.getValue().asString()));
    body.path("attributes")
        .properties()
        .forEach(each -> replica.putAttributes(each.getKey(), each.getValue().asString()));
    if (replica.getCopiesCount() == 0 && find(name).isEmpty()) {
      throw Problem.badRequest("sites: a new name needs at least one copy");
    }
    Set<String> known = Set.copyOf(brokers.components.siteNames());
    for (ReplicaCopy copy : replica.getCopiesList()) {
      if (!known.contains(copy.getSite())) {
        throw Problem.badRequest(
            "sites: no site here is named '" + copy.getSite() + "'; write GRID/SITE");
      }
      checkProvider(call, copy.getSite());
    }
    AddReplica request =
        AddReplica.newBuilder().setEditor(editor(call)).setReplica(replica).build();
    return Reply.json(200, view(change(call, request).getReplica()));
  }

  private Reply remove(Call call) {
    String site = call.query("site").orElse("");
    checkProvider(call, site);
    change(
        call,
        RemoveReplica.newBuilder()
            .setEditor(editor(call))
            .setName(name(call))
            .setSite(site)
            .build());
    return Reply.empty(204);
  }

  private static void checkProvider(Call call, String site) {
    if (call.caller().role() == CertificateRole.PROVIDER
        && !(site.contains("/") && call.caller().provides(site))) {
      throw Problem.forbidden("a provider may change only the copies at its own sites");
    }
  }

  private static ReplicaEditor.Builder editor(Call call) {
    ReplicaEditor.Builder editor = ReplicaEditor.newBuilder();
    return switch (call.caller().role()) {
      case ADMIN -> editor.setAdmin(true);
      case PROVIDER -> editor.setProvider(true);
      default -> editor.setUser(call.caller().name());
    };
  }

  private ReplicaEntry change(Call call, Message request) {
    Components components = brokers.components;
    ReplicaAnswer answer =
        (ReplicaAnswer) components.send(call, Address.broker(grid), request).get(0);
    switch (answer.getVerdict()) {
      case CHANGED -> {}
      case UNKNOWN -> throw Problem.notFound(answer.getDetail());
      case FORBIDDEN -> throw Problem.forbidden(answer.getDetail());
      default -> throw Brokers.problem(BrokerError.QUOTA_EXCEEDED, answer.getDetail());
    }
    // The broker tells the others too, but the caller's next job must not get there first.
    ReplicasShared shared = ReplicasShared.newBuilder().addEntries(answer.getEntry()).build();
    components.grids().stream()
        .skip(1)
        .map(
            other ->
                components.host().send(Address.client("replicas"), Address.broker(other), shared))
        .toList()
        .forEach(Problem::await);
    return answer.getEntry();
  }

  private Reply file(Call call) throws IOException {
    String name = name(call);
    Replica replica =
        find(name).stream()
            .findFirst()
            .orElseThrow(() -> Problem.notFound("the replica catalogue has no " + name));
    if (replica.getStored().getDigest().isEmpty()) {
      throw Problem.conflict(
          name
              + (replica.hasStored()
                  ? " was registered by a simulated job, and has no contents"
                  : " is only at sites, where jobs can read it"));
    }
    return JobOutputs.contents(replica.getStored(), files);
  }

  private List<Replica> find(String name) {
    return brokers.replicas(grid, FindReplicas.newBuilder().setName(name), 1).stream()
        .filter(replica -> replica.getName().equals(name))
        .toList();
  }

  private static String name(Call call) {
    return ReplicaNames.bare(call.requiredQuery("name"));
  }

  private static JsonNode view(Replica replica) {
    ObjectNode json =
        Json.object()
            .put("name", replica.getName())
            .put("owner", replica.getOwner().isEmpty() ? null : replica.getOwner());
    ObjectNode sites = json.putObject("sites");
    replica.getCopiesList().forEach(copy -> sites.put(copy.getSite(), copy.getPath()));
    replica.getAttributesMap().forEach(json.putObject("attributes")::put);
    if (!replica.hasStored()) {
      return json.putNull("stored");
    }
    SandboxFile file = replica.getStored();
    json.putObject("stored")
        .put("job", replica.getJob())
        .put("size", file.getSizeBytes())
        .put("sha256", file.getDigest().isEmpty() ? null : file.getDigest());
    return json;
  }
}
