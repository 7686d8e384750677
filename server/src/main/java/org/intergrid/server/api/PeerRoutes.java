package org.intergrid.server.api;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.cluster.live.LiveClock;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.protocol.Address;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Operation;
import org.intergrid.server.http.Page;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.http.Routes;
import org.intergrid.server.peering.ContractLookup;
import org.intergrid.server.peering.LeaseRights;
import org.intergrid.server.peering.PeerFiles;
import org.intergrid.server.peering.PeerFilter;
import org.intergrid.server.peering.PeerFrame;
import org.intergrid.server.peering.PermissionSigner;
import org.intergrid.server.peering.SandboxInbox;
import org.intergrid.server.wire.Peer;
import org.intergrid.server.wire.Peers;
import org.intergrid.server.wire.RemovePeer;
import org.intergrid.server.wire.SetPeer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Other deployments: who they are, and what they send. */
public final class PeerRoutes implements Routes {
  private final Components components;
  private final LiveClock clock;
  private final PermissionSigner signer;
  private final PeerFiles files;
  private final PeerHealth health = new PeerHealth();

  public PeerRoutes(
      Components components, LiveClock clock, PermissionSigner signer, PeerFiles files) {
    this.components = components;
    this.clock = clock;
    this.signer = signer;
    this.files = files;
  }

  @Override
  public String part() {
    return "peers";
  }

  @Override
  public Map<String, Operation> operations() {
    return Map.of(
        "listPeers", this::list,
        "putPeer", this::put,
        "removePeer", this::remove,
        "takePeerMessages", this::take);
  }

  private Reply list(Call call) {
    Page page = Page.of(call);
    List<Peer> peers = components.peers();
    Map<String, PeerHealth.Finding> found = health.of(peers);
    return page.reply(
        peers,
        Peer::getName,
        peer ->
            view(peer).set("health", Objects.requireNonNull(found.get(peer.getName())).toJson()));
  }

  private Reply put(Call call) throws IOException {
    JsonNode body = call.json();
    JsonBodies.takeNames((ObjectNode) body, call, "name");
    if (!clock.isWall()) {
      throw Problem.conflict(
          "peers must agree on the time, and this deployment has run with --speed");
    }
    Peer.Builder peer =
        Peer.newBuilder().setName(call.path("name")).setCerts(certs(body.path("certs").asString()));
    body.path("urls").forEach(url -> peer.addUrls(url(url.asString())));
    body.path("grids").forEach(grid -> peer.addGrids(grid(grid.asString())));
    SetPeer order = SetPeer.newBuilder().setPeer(peer).build();
    Peers after = (Peers) components.send(call, Address.DIRECTORY, order).get(0);
    if (after.getPeersList().stream()
        .noneMatch(known -> view(known).equals(view(order.getPeer())))) {
      throw Problem.conflict("grids: another peer has one of these; a name belongs to one grid");
    }
    return Reply.json(200, view(order.getPeer()));
  }

  private static String certs(String folder) {
    Path path = Problem.reading("certs", () -> Path.of(folder).toAbsolutePath());
    if (new Credentials(path)
        .identity()
        .filter(own -> own.role() == Identity.CertificateRole.PEER)
        .isEmpty()) {
      throw Problem.badRequest("certs: " + path + " does not hold credentials with the role peer");
    }
    return path.toString();
  }

  private static String url(String text) {
    URI url = Problem.reading("urls", () -> URI.create(text));
    if (!"https".equals(url.getScheme()) || url.getHost() == null || url.getUserInfo() != null) {
      throw Problem.badRequest("urls: peers talk under mutual TLS; write https://HOST:PORT");
    }
    return text;
  }

  private String grid(String name) {
    if (!name.matches("[^/#>.*|:\\p{Cntrl}]{1,200}")) {
      throw Problem.badRequest("grids: '" + name + "' cannot be a grid's name");
    }
    if (components.hasGrid(name)) {
      throw Problem.conflict("grids: '" + name + "' is a grid here; a name belongs to one grid");
    }
    return name;
  }

  private Reply remove(Call call) {
    String name = call.path("name");
    Peer peer =
        components
            .peerNamed(name)
            .orElseThrow(() -> Problem.notFound("there is no peer '" + name + "'"));
    new ContractRoutes(components).endAll(call, peer);
    components.send(call, Address.DIRECTORY, RemovePeer.newBuilder().setName(name).build());
    return Reply.empty(204);
  }

  private Reply take(Call call) throws IOException {
    Peer peer = components.peerOf(call);
    List<PeerFrame> peerFrames = new ArrayList<>();
    for (JsonNode message : call.json().path("messages")) {
      peerFrames.add(
          Problem.reading("/messages/" + peerFrames.size(), () -> PeerFrame.of(message)));
    }
    boolean toSites =
        peerFrames.stream().anyMatch(peerFrame -> peerFrame.to().role() == Address.Role.SITE);
    Set<String> sites = toSites ? Set.copyOf(components.siteNames()) : Set.of();
    PeerFilter filter =
        new PeerFilter(
            Set.copyOf(peer.getGridsList()),
            components::hasGrid,
            sites,
            signer,
            new ContractLookup(components)::exists);
    peerFrames.forEach(filter::checkLink);
    ObjectNode answer = Json.object();
    ArrayNode refused = answer.putArray("refused");
    SandboxInbox inbox = files.inbox(peer.getName());
    for (int i = 0; i < peerFrames.size(); i++) {
      PeerFrame peerFrame = peerFrames.get(i);
      PeerFilter.Inspection verdict = filter.inspect(peerFrame);
      if (verdict.refusal() != null) {
        refused.addObject().put("index", i).put("reason", verdict.refusal());
      }
      SandboxInbox.Reception reception =
          inbox.receive(
              new PeerFrame(peerFrame.from(), peerFrame.to(), verdict.admitted()),
              new LeaseRights(components));
      if (reception instanceof SandboxInbox.Complete complete) {
        components.host().tell(peerFrame.from(), peerFrame.to(), List.of(complete.content()));
      } else if (reception instanceof SandboxInbox.FilesWanted wanted) {
        ObjectNode request = answer.withArrayProperty("wanted").addObject().put("index", i);
        wanted.offsets().forEach(request.put("ticket", wanted.ticket()).putObject("offsets")::put);
      }
    }
    return Reply.json(202, answer);
  }

  private static ObjectNode view(Peer peer) {
    return Json.object()
        .put("name", peer.getName())
        .set("urls", Json.strings(peer.getUrlsList()))
        .put("certs", peer.getCerts())
        .set("grids", Json.strings(peer.getGridsList()));
  }
}
