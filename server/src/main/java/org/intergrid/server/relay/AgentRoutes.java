package org.intergrid.server.relay;

import com.google.protobuf.Message;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.intergrid.cluster.live.LiveClock;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.AgentCall;
import org.intergrid.protocol.wire.AgentChanged;
import org.intergrid.protocol.wire.AgentRun;
import org.intergrid.protocol.wire.AgentVerdict;
import org.intergrid.protocol.wire.DismissAgent;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Operation;
import org.intergrid.server.http.Page;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.http.Routes;
import org.intergrid.sim.scenario.Site;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The calls of sites' agents, and what their providers may see and do about them. */
public final class AgentRoutes implements Routes, Closeable {
  /** The problem's type if the site has an agent with another data folder. */
  public static final String OTHER_AGENT = "urn:intergrid:other-agent";

  /** Likewise, if that agent has the caller's folder or a copy of it, and so the same leases. */
  public static final String TWIN_AGENT = "urn:intergrid:twin-agent";

  /** Half of the calls that a node works on at once. Further agents are answered without a wait. */
  private static final int MOST_WAITING = 256;

  private final Semaphore waiting = new Semaphore(MOST_WAITING);
  private final Components components;
  private final LiveClock clock;
  private final AgentFiles files;
  private final Map<String, SiteRelay> relays = new TreeMap<>();

  /** Unfinished uploads go in the scratch folder. */
  public AgentRoutes(
      Components components, LiveClock clock, FileStore files, Path scratch, MeterRegistry meters) {
    this.components = components;
    this.clock = clock;
    this.files = new AgentFiles(files);
    for (Site site : components.scenario().sites()) {
      if (site.hasAgent()) {
        relays.put(site.name(), new SiteRelay(site, components.host(), files, scratch));
      }
    }
    new AgentViews(components.host(), relays.keySet()).bindTo(meters);
  }

  @Override
  public String part() {
    return "agents";
  }

  @Override
  public Map<String, Operation> operations() {
    return Map.of(
        "listAgents", this::list,
        "getAgent", this::show,
        "dismissAgent", this::dismiss,
        "takeAgentOrders", this::orders,
        "sendAgentAnswers", this::answers,
        "getAgentInput", call -> files.input(call, relay(call)),
        "putAgentOutput", call -> files.output(call, relay(call)));
  }

  private SiteRelay relay(Call call) {
    String site = call.path("grid") + "/" + call.path("site");
    if (!call.caller().provides(site)) {
      throw Problem.forbidden(call.caller().name() + " is not the provider of " + site);
    }
    SiteRelay relay = relays.get(site);
    if (relay == null) {
      throw Problem.notFound(
          "no site '"
              + site
              + "' takes an agent; its operator must give it 'driver: agent' in the scenario");
    }
    return relay;
  }

  private Reply list(Call call) {
    Set<String> grids = Set.copyOf(components.grids(call));
    List<String> sites =
        relays.keySet().stream()
            .filter(site -> grids.contains(Address.gridOf(site)) && call.caller().provides(site))
            .toList();
    return Page.of(call).reply(sites, site -> site, this::view);
  }

  private Reply show(Call call) {
    return Reply.json(200, view(relay(call).site));
  }

  private JsonNode view(String site) {
    return AgentViews.toJson(components.snapshot(Address.site(site), SiteSnapshot.class));
  }

  private Reply dismiss(Call call) {
    AgentVerdict verdict = ask(call, relay(call), DismissAgent.getDefaultInstance());
    if (verdict.getAgent().hasRun()) {
      throw Problem.conflict(
          "the agent on %s is still calling; stop it first"
              .formatted(verdict.getAgent().getRun().getHost()));
    }
    return Reply.empty(204);
  }

  private Reply orders(Call call) throws IOException {
    SiteRelay relay = relay(call);
    JsonNode body = call.json();
    AgentCall.Builder contact = contact(call, relay, body);
    // This comes first, so that an agent that is refused cannot disturb the other's mailbox.
    AgentVerdict verdict = admit(call, relay, contact);
    OrderMailbox mailbox = relay.mailbox(body.path("mailbox").asString("")).orElse(null);
    OrderMailbox.OrderBatch batch = new OrderMailbox.OrderBatch(List.of(), 0);
    if (mailbox == null) {
      mailbox = relay.newMailbox();
      verdict = admit(call, relay, contact.setPurpose(AgentCall.Purpose.CATCH_UP));
    } else {
      batch = await(mailbox, body.path("taken").asLong(0), relay.longestWait());
    }
    if (!batch.orders().isEmpty()) {
      // Another agent may have been admitted during the wait, and the orders would then be its own.
      verdict = admit(call, relay, contact.setPurpose(AgentCall.Purpose.VERIFY));
    }
    ObjectNode answer = stateAndTime(verdict).put("mailbox", mailbox.id).put("taken", batch.next());
    ArrayNode orders = answer.putArray("orders");
    batch.orders().forEach(order -> orders.add(DriverMessages.toJson(order)));
    return Reply.json(200, answer);
  }

  private OrderMailbox.OrderBatch await(OrderMailbox mailbox, long taken, Duration patience) {
    boolean mayWait = waiting.tryAcquire();
    try {
      return mailbox.after(taken, mayWait ? patience : Duration.ZERO);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem(503, "this node is shutting down");
    } finally {
      waiting.release(mayWait ? 1 : 0);
    }
  }

  private Reply answers(Call call) throws IOException {
    SiteRelay relay = relay(call);
    JsonNode body = call.json();
    AgentCall.Builder contact = contact(call, relay, body);
    ArrayNode refused = Json.array();
    List<Message> answers = new ArrayList<>();
    for (int i = 0; i < body.path("answers").size(); i++) {
      try {
        answers.add(AnswerFilter.read(body.path("answers").get(i)));
      } catch (IllegalArgumentException e) {
        refused.addObject().put("index", i).put("reason", e.getMessage());
      }
    }
    List<String> missing = new ArrayList<>();
    if (answers.stream().anyMatch(answer -> !DriverMessages.filesIn(answer).isEmpty())) {
      // The site would ignore an answer about an ended lease, so its files need not be sent.
      Set<String> leases = relay.leases();
      answers.removeIf(
          answer ->
              !DriverMessages.filesIn(answer).isEmpty()
                  && !leases.contains(DriverMessages.leaseOf(answer)));
      for (Message answer : answers) {
        missing.addAll(relay.missingFrom(answer));
      }
    }
    if (missing.isEmpty()) {
      answers.forEach(answer -> contact.addMessages(Wire.pack(answer)));
    }
    if (body.path("stopping").asBoolean(false)) {
      contact.setPurpose(AgentCall.Purpose.STOP);
    }
    ObjectNode answer = stateAndTime(admit(call, relay, contact));
    SlotType type = relay.slotType.get();
    answer
        .putObject("slot_type")
        .put("cores", type.getCores())
        .put("memory_bytes", type.getMemoryBytes());
    return Reply.json(200, answer.set("refused", refused).set("missing", Json.strings(missing)));
  }

  private AgentCall.Builder contact(Call call, SiteRelay relay, JsonNode body) {
    JsonNode run = body.path("run");
    return AgentCall.newBuilder()
        .setSilentAfterMs(Math.max(1, clock.span(relay.terms.silentAfterMs())))
        .setRun(
            AgentRun.newBuilder()
                .setFolder(run.path("folder").asString())
                .setPlace(run.path("place").asString())
                .setNumber(run.path("number").asLong())
                .setProcess(run.path("process").asString())
                .setHost(run.path("host").asString())
                .setDriver(run.path("driver").asString())
                .setCertificate(call.caller().name()));
  }

  private AgentVerdict ask(Call call, SiteRelay relay, Message question) {
    return (AgentVerdict) components.send(call, Address.site(relay.site), question).get(0);
  }

  private AgentVerdict admit(Call call, SiteRelay relay, AgentCall.Builder contact) {
    AgentVerdict verdict = ask(call, relay, contact.build());
    if (verdict.getAdmitted()) {
      return verdict;
    }
    AgentChanged agent = verdict.getAgent();
    if (!agent.hasRun()) {
      throw new Problem(503, "the agent was dismissed during this call; call again");
    }
    String remedy =
        agent.hasSilentAtMs()
            ? "stop that one first"
            : "it may still run leases; start it again, or give them up with DELETE /api/v1/agents/"
                + relay.site;
    throw new Problem(
        409,
        agent.getRun().getFolder().equals(contact.getRun().getFolder()) ? TWIN_AGENT : OTHER_AGENT,
        "%s has another agent, on %s, which is %s; %s"
            .formatted(
                relay.site, agent.getRun().getHost(), AgentViews.word(agent.getState()), remedy));
  }

  private ObjectNode stateAndTime(AgentVerdict verdict) {
    return Json.object()
        .put("state", AgentViews.word(verdict.getAgent().getState()))
        .set("now", Json.time(clock.nowMs()));
  }

  /** Ends the calls that wait for orders, so that their agents turn to another node. */
  @Override
  public void close() throws IOException {
    for (SiteRelay relay : relays.values()) {
      relay.close();
    }
  }
}
