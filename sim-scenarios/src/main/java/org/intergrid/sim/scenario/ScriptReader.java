package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.EndOpenDves;
import org.intergrid.protocol.wire.ExtendDve;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.ResizeDve;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Turns a script's steps into messages and blackouts, in order of time. */
final class ScriptReader {
  private record Timed(long atMs, Field action) {}

  private final KnownNames roster;
  private final RequestReader requests;
  private final PeeringReader peering;
  private final Brokering brokering;
  private final long untilMs;
  private final boolean central;
  private final List<Timed> timeline = new ArrayList<>();
  private final List<Script.Step> steps = new ArrayList<>();
  private final Map<String, Script.Request> submitted = new LinkedHashMap<>();
  private final List<NetworkFaults.Blackout> blackouts = new ArrayList<>();
  private long nowMs;

  ScriptReader(
      List<Field> items,
      KnownNames roster,
      RequestReader requests,
      PeeringReader peering,
      Brokering brokering,
      long untilMs,
      boolean central) {
    this.roster = roster;
    this.requests = requests;
    this.peering = peering;
    this.brokering = brokering;
    this.untilMs = untilMs;
    this.central = central;
    for (Field item : items) {
      Section step = item.section(Keys.STEP);
      timeline.add(new Timed(step.get("at").durationMs(), step.oneOf(Keys.ACTIONS)));
    }
    timeline.sort(Comparator.comparingLong(Timed::atMs));
  }

  /** The federation at the start. What joins before it has ever left starts out absent. */
  Membership membership(List<Contract> contracts) {
    Set<String> absent = new HashSet<>();
    for (Grid grid : roster.grids()) {
      if (grid.absent()) {
        absent.add(grid.name());
      }
      grid.sites().stream().filter(s -> s.config().getAbsent()).forEach(s -> absent.add(s.name()));
    }
    Set<String> moved = new HashSet<>();
    for (Timed step : timeline) {
      String action = step.action().key();
      if (action.equals("join") || leaves(step.action())) {
        String name = member(step.action()).text();
        if (moved.add(name) && action.equals("join")) {
          absent.add(name);
        }
      }
    }
    return new Membership(contracts, absent, this::send);
  }

  private static boolean leaves(Field action) {
    return action.key().equals("leave")
        || (action.key().equals("fail") && !action.section(Keys.FAIL).has("for"));
  }

  private static Field member(Field action) {
    return action.section(action.key().equals("fail") ? Keys.FAIL : Keys.MEMBER).oneOf(Keys.MEMBER);
  }

  /** Reads every step. Afterwards the membership is as the script leaves it. */
  Script read(Membership membership) {
    for (Timed step : timeline) {
      nowMs = step.atMs();
      Field action = step.action();
      switch (action.key()) {
        case "request" -> request(action.section(Keys.REQUEST));
        case "resize" -> resize(action.section(Keys.RESIZE));
        case "extend" -> extend(action.section(Keys.EXTEND));
        case "destroy" -> destroy(action.section(Keys.DESTROY));
        case "cut" -> cut(action.section(Keys.CUT));
        case "outage" -> outage(action.section(Keys.OUTAGE));
        case "fail" -> fail(action, membership);
        case "join", "leave" -> move(action, membership);
        case "contract" ->
            peering.contracts(action.section(Keys.CONTRACT)).forEach(membership::sign);
        case "end-contract" ->
            peering
                .parties(action.section(Keys.PARTIES))
                .forEach(pair -> membership.end(pair.borrower().name(), pair.lender().name()));
        case "job" -> job(action.section(Keys.JOB));
        case "cancel" -> steps.add(brokering.jobs().cancel(action.section(Keys.CANCEL), nowMs));
        default -> throw new IllegalStateException("no reader for the step " + action.key());
      }
      ScenarioLimits.check(
          steps.size(), ScenarioLimits.MESSAGES, "scripted messages", action.place());
    }
    submitted.values().forEach(brokering::refuseNamesake);
    endOpenDves();
    steps.sort(Comparator.comparingLong(Script.Step::atMs));
    return new Script(List.copyOf(steps), List.copyOf(submitted.values()));
  }

  List<NetworkFaults.Blackout> blackouts() {
    return blackouts;
  }

  private void send(Address to, Message message) {
    // Under the central gateway, the grids have none of their own to hear of contracts.
    if (!central || to.role() != Address.Role.GATEWAY) {
      steps.add(new Script.Step(nowMs, to, message));
    }
  }

  private void request(Section request) {
    String name = request.get("name").name();
    String grid = gridOf(request).name();
    RequestSpec spec = requests.request(request);
    Script.Request earlier =
        submitted.put(name, new Script.Request(request.place(), name, grid, nowMs, spec, false));
    if (earlier != null) {
      throw request
          .get("name")
          .bad("'" + name + "' is already used, at " + earlier.place() + "; choose another");
    }
    if (nowMs < untilMs) {
      send(Address.manager(grid), SubmitDve.newBuilder().setId(name).setSpec(spec).build());
    }
  }

  private void job(Section job) {
    steps.addAll(brokering.jobs().submit(job, gridOf(job).name(), nowMs, untilMs));
  }

  private Grid gridOf(Section request) {
    return !request.has("grid") && roster.grids().size() == 1
        ? roster.grids().iterator().next()
        : roster.grid(request.get("grid"));
  }

  private Script.Request target(Section action) {
    Field field = action.get("request");
    String name = field.text();
    Script.Request request = submitted.get(name);
    if (request != null) {
      return request;
    }
    List<String> all =
        timeline.stream()
            .filter(step -> step.action().key().equals("request"))
            .map(step -> step.action().openSection().get("name").text())
            .toList();
    throw field.bad(
        all.contains(name)
            ? "'" + name + "' has not been submitted by this time; move this step later"
            : "no request is named '" + name + "'; " + Spelling.hint(name, all));
  }

  private void resize(Section resize) {
    Script.Request request = target(resize);
    int slots = resize.get("slots").count(1, Integer.MAX_VALUE);
    send(
        Address.manager(request.grid()),
        ResizeDve.newBuilder().setId(request.name()).setSlots(slots).build());
  }

  private void extend(Section extend) {
    Script.Request request = target(extend);
    long byMs = extend.get("by").positiveMs();
    send(
        Address.manager(request.grid()),
        ExtendDve.newBuilder().setId(request.name()).setByMs(byMs).build());
  }

  private void destroy(Section destroy) {
    Script.Request r = target(destroy);
    submitted.put(
        r.name(), new Script.Request(r.place(), r.name(), r.grid(), r.atMs(), r.spec(), true));
    send(Address.manager(r.grid()), DestroyDve.newBuilder().setId(r.name()).build());
  }

  private void cut(Section cut) {
    List<List<Grid>> sides = roster.sides(cut.get("between"));
    long endMs = nowMs + cut.get("for").positiveMs();
    blackouts.add(
        new NetworkFaults.Partition(
            KnownNames.names(sides.get(0)), KnownNames.names(sides.get(1)), nowMs, endMs));
  }

  private void outage(Section outage) {
    long endMs = nowMs + outage.get("for").positiveMs();
    Set<String> grids = KnownNames.names(roster.group(outage.get("gateway")));
    for (String grid : central ? Set.of(Scenario.CENTRAL) : grids) {
      blackouts.add(new NetworkFaults.GatewayOutage(grid, nowMs, endMs));
    }
    ScenarioLimits.check(blackouts.size(), ScenarioLimits.MESSAGES, "outages", outage.place());
  }

  private void fail(Field action, Membership membership) {
    Section fail = action.section(Keys.FAIL);
    if (leaves(action)) {
      fail.refuse("a partial failure needs 'for', to say when the slots come back", "slots");
      move(action, membership);
      return;
    }
    Field member = member(action);
    long durationMs = fail.get("for").positiveMs();
    boolean whole = member.key().equals("grid");
    for (Site site : whole ? roster.grid(member).sites() : List.of(roster.site(member))) {
      int slots = SiteReader.failedSlots(fail, site.slots());
      send(
          Address.site(site.name()),
          FailSite.newBuilder().setSlots(slots).setDurationMs(durationMs).build());
    }
  }

  private void move(Field action, Membership membership) {
    Field member = member(action);
    boolean present = action.key().equals("join");
    if (member.key().equals("grid")) {
      membership.move(roster.grid(member), present);
    } else {
      membership.move(roster.site(member), present);
    }
  }

  private void endOpenDves() {
    if (untilMs == Times.NEVER) {
      return;
    }
    nowMs = untilMs;
    submitted.values().stream()
        .filter(Script.Request::openEnded)
        .map(Script.Request::grid)
        .distinct()
        .forEach(grid -> send(Address.manager(grid), EndOpenDves.getDefaultInstance()));
  }
}
