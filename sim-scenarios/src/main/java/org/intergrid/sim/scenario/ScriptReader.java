package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.engine.network.MessageStep;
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
import org.intergrid.sim.scenario.keys.JobKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.peering.PeeringReader;
import org.intergrid.sim.scenario.requests.RequestReader;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.jspecify.annotations.Nullable;

/** Turns a script's steps into messages and network faults, in order of time. */
final class ScriptReader {
  /** A step, and the key of its one action. */
  private record TimedAction(long atMs, Key<?> action, Section step) {}

  private final GridIndex index;
  private final KnownNames names;
  private final RequestReader requests;
  private final PeeringReader peering;
  private final Brokering brokering;
  private final long untilMs;
  private final boolean central;
  private final List<TimedAction> timeline = new ArrayList<>();
  private final List<Script.Step> steps = new ArrayList<>();
  private final Map<String, Script.Request> submitted = new LinkedHashMap<>();
  private final NetworkStepReader network;
  private long nowMs;

  ScriptReader(
      List<Section> script,
      GridIndex index,
      RequestReader requests,
      PeeringReader peering,
      Brokering brokering,
      long untilMs,
      boolean central) {
    this.index = index;
    this.names = index.names();
    this.requests = requests;
    this.peering = peering;
    this.brokering = brokering;
    this.untilMs = untilMs;
    this.central = central;
    network = new NetworkStepReader(names, central);
    for (Section step : script) {
      timeline.add(
          new TimedAction(step.get(ScriptKeys.AT), step.oneOf(ScriptKeys.ACTION_KEYS), step));
    }
    timeline.sort(Comparator.comparingLong(TimedAction::atMs));
  }

  /** The federation at the start. What joins before it has ever left starts out absent. */
  Membership membership(List<Contract> contracts) {
    Set<String> absent = new HashSet<>();
    for (Grid grid : index.grids()) {
      if (grid.absent()) {
        absent.add(grid.name());
      }
      grid.sites().stream().filter(s -> s.config().getAbsent()).forEach(s -> absent.add(s.name()));
    }
    Set<String> seen = new HashSet<>();
    for (TimedAction timed : timeline) {
      Section member = joiningOrLeaving(timed);
      if (member != null) {
        String name = member.field(member.oneOf(ScriptKeys.SITE_OR_GRID_KEYS)).text();
        if (seen.add(name) && timed.action() == ScriptKeys.JOIN) {
          absent.add(name);
        }
      }
    }
    return new Membership(contracts, absent, this::send);
  }

  /** The mapping that names who joins or leaves in this step, or null if nobody does. */
  private static @Nullable Section joiningOrLeaving(TimedAction timed) {
    Section step = timed.step();
    if (timed.action() == ScriptKeys.FAIL) {
      Section fail = step.get(ScriptKeys.FAIL);
      return fail.has(ScriptKeys.FAIL_FOR) ? null : fail;
    } else if (timed.action() == ScriptKeys.JOIN) {
      return step.get(ScriptKeys.JOIN);
    }
    return timed.action() == ScriptKeys.LEAVE ? step.get(ScriptKeys.LEAVE) : null;
  }

  /** Reads every step. Afterwards the membership is as the script leaves it. */
  Script read(Membership membership) {
    for (TimedAction timed : timeline) {
      nowMs = timed.atMs();
      readAction(timed.action(), timed.step(), membership);
      Place place = timed.step().field(timed.action()).place();
      ScenarioLimits.check(steps.size(), ScenarioLimits.MESSAGES, "scripted messages", place);
    }
    submitted.values().forEach(brokering::refuseNameOfJob);
    endOpenDves();
    steps.sort(Comparator.comparingLong(Script.Step::atMs));
    return new Script(List.copyOf(steps), List.copyOf(submitted.values()));
  }

  private void readAction(Key<?> action, Section step, Membership membership) {
    if (action == ScriptKeys.REQUEST) {
      request(step.get(ScriptKeys.REQUEST));
    } else if (action == ScriptKeys.RESIZE) {
      resize(step.get(ScriptKeys.RESIZE));
    } else if (action == ScriptKeys.EXTEND) {
      extend(step.get(ScriptKeys.EXTEND));
    } else if (action == ScriptKeys.DESTROY) {
      destroy(step.get(ScriptKeys.DESTROY));
    } else if (action == ScriptKeys.CUT) {
      network.cut(step.get(ScriptKeys.CUT), nowMs);
    } else if (action == ScriptKeys.OUTAGE) {
      network.outage(step.get(ScriptKeys.OUTAGE), nowMs);
    } else if (action == ScriptKeys.DROP) {
      network.pick(MessageStep.Mishap.DROP, step.get(ScriptKeys.DROP), nowMs);
    } else if (action == ScriptKeys.DELAY) {
      network.pick(MessageStep.Mishap.DELAY, step.get(ScriptKeys.DELAY), nowMs);
    } else if (action == ScriptKeys.DUPLICATE) {
      network.pick(MessageStep.Mishap.DUPLICATE, step.get(ScriptKeys.DUPLICATE), nowMs);
    } else if (action == ScriptKeys.FAIL) {
      fail(step.get(ScriptKeys.FAIL), membership);
    } else if (action == ScriptKeys.JOIN) {
      setPresent(step.get(ScriptKeys.JOIN), true, membership);
    } else if (action == ScriptKeys.LEAVE) {
      setPresent(step.get(ScriptKeys.LEAVE), false, membership);
    } else if (action == ScriptKeys.CONTRACT) {
      Section entry = step.get(ScriptKeys.CONTRACT);
      peering.contracts(entry, peering.parties(entry)).forEach(membership::sign);
    } else if (action == ScriptKeys.END_CONTRACT) {
      peering.parties(step.get(ScriptKeys.END_CONTRACT)).forEach(membership::end);
    } else if (action == ScriptKeys.JOB) {
      Section job = step.get(ScriptKeys.JOB);
      brokering.jobs().submit(job, gridOf(job, JobKeys.GRID), nowMs, untilMs, this::addStep);
    } else if (action == ScriptKeys.CANCEL) {
      brokering.jobs().cancel(step.get(ScriptKeys.CANCEL), nowMs, this::addStep);
    } else {
      throw new IllegalStateException("no reader for the step " + action);
    }
  }

  /** The faults of the network, once the script has been read. */
  NetworkStepReader network() {
    return network;
  }

  private void addStep(long atMs, Address to, Message message) {
    steps.add(new Script.Step(atMs, to, message));
  }

  private void send(Address to, Message message) {
    // Under the central gateway the grids have no gateways, so news of contracts goes nowhere.
    if (!central || to.role() != Address.Role.GATEWAY) {
      addStep(nowMs, to, message);
    }
  }

  private void request(Section request) {
    String name = request.get(RequestKeys.NAME);
    String grid = gridOf(request, RequestKeys.GRID);
    RequestSpec spec = requests.request(request);
    Script.Request earlier =
        submitted.put(name, new Script.Request(request.place(), name, grid, nowMs, spec, false));
    if (earlier != null) {
      throw request
          .field(RequestKeys.NAME)
          .bad("'" + name + "' is already used, at " + earlier.place() + "; choose another");
    }
    if (nowMs < untilMs) {
      send(Address.manager(grid), SubmitDve.newBuilder().setId(name).setSpec(spec).build());
    }
  }

  /** The grid that a request or job is submitted to, which need not be named if it is alone. */
  private String gridOf(Section submission, Key<Field> key) {
    return !submission.has(key) && names.grids().size() == 1
        ? names.grids().iterator().next()
        : names.grid(submission.get(key));
  }

  /** The request that an action names, which must have been submitted by now. */
  private Script.Request target(Field reference) {
    String name = reference.text();
    Script.Request request = submitted.get(name);
    if (request != null) {
      return request;
    }
    // Later requests have not been checked yet, and their mistakes must not hide this one.
    List<String> all =
        timeline.stream()
            .filter(timed -> timed.action() == ScriptKeys.REQUEST)
            .map(timed -> timed.step().field(ScriptKeys.REQUEST).openSection())
            .map(unchecked -> unchecked.field(RequestKeys.NAME).text())
            .toList();
    throw reference.bad(
        all.contains(name)
            ? "'" + name + "' has not been submitted by this time; move this step later"
            : "no request is named '" + name + "'; " + Spelling.hint(name, all));
  }

  private void resize(Section resize) {
    Script.Request request = target(resize.get(ScriptKeys.RESIZED));
    int slots = resize.get(ScriptKeys.NEW_SLOTS);
    send(
        Address.manager(request.grid()),
        ResizeDve.newBuilder().setId(request.name()).setSlots(slots).build());
  }

  private void extend(Section extend) {
    Script.Request request = target(extend.get(ScriptKeys.EXTENDED));
    long byMs = extend.get(ScriptKeys.EXTEND_BY);
    send(
        Address.manager(request.grid()),
        ExtendDve.newBuilder().setId(request.name()).setByMs(byMs).build());
  }

  private void destroy(Section destroy) {
    Script.Request r = target(destroy.get(ScriptKeys.DESTROYED));
    submitted.put(
        r.name(), new Script.Request(r.place(), r.name(), r.grid(), r.atMs(), r.spec(), true));
    send(Address.manager(r.grid()), DestroyDve.newBuilder().setId(r.name()).build());
  }

  private void fail(Section fail, Membership membership) {
    if (!fail.has(ScriptKeys.FAIL_FOR)) {
      fail.refuse(
          "a partial failure needs 'for', to say when the slots come back",
          ScriptKeys.FAILED_SLOTS,
          ScriptKeys.FAILED_NODES);
      setPresent(fail, false, membership);
      return;
    }
    boolean wholeGrid = fail.oneOf(ScriptKeys.SITE_OR_GRID_KEYS) == ScriptKeys.GRID;
    long durationMs = fail.get(ScriptKeys.FAIL_FOR);
    List<Site> sites =
        wholeGrid
            ? index.grid(fail.get(ScriptKeys.GRID)).sites()
            : List.of(index.site(fail.get(ScriptKeys.SITE)));
    for (Site site : sites) {
      int slots = SiteReader.failedSlots(fail, ScriptKeys.FAILED_SLOTS, site.slots());
      send(
          Address.site(site.name()),
          FailSite.newBuilder()
              .setSlots(slots)
              .setNodes(NodesReader.failed(fail, site))
              .setDurationMs(durationMs)
              .build());
    }
  }

  private void setPresent(Section member, boolean present, Membership membership) {
    if (member.oneOf(ScriptKeys.SITE_OR_GRID_KEYS) == ScriptKeys.GRID) {
      membership.move(index.grid(member.get(ScriptKeys.GRID)), present);
    } else {
      membership.move(index.site(member.get(ScriptKeys.SITE)), present);
    }
  }

  /** At {@code until}, tells each DVE Manager that has open-ended requests to end them. */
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
