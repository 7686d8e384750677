package org.intergrid.sim.scenario.workloads;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.NodeKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys.ModelName;
import org.intergrid.sim.scenario.requests.RequestReader;
import org.intergrid.sim.scenario.requests.ResourcesReader;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.CountKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.intergrid.sim.workload.models.BagOfTasks;
import org.intergrid.sim.workload.models.DrawnGroups;
import org.intergrid.sim.workload.models.DrawnResources;
import org.intergrid.sim.workload.models.DrawnUsers;
import org.intergrid.sim.workload.models.Lublin;
import org.intergrid.sim.workload.models.NamedPartitions;
import org.intergrid.sim.workload.models.Poisson;
import org.intergrid.sim.workload.models.RunTimes;
import org.intergrid.sim.workload.models.WorkloadModel;

/** Reads the {@code workload} of a site or a grid. It opens no log. */
public final class WorkloadReader {
  private final Path folder;
  private final RequestReader requests;

  public WorkloadReader(Path folder, RequestReader requests) {
    this.folder = folder;
    this.requests = requests;
  }

  /** The workload of a site that has one. */
  public WorkloadEntry ofSite(Section site) {
    // A request's key gets an explanation here, before it would be refused as unknown.
    site.field(SiteKeys.WORKLOAD)
        .openSection()
        .refuse(
            "a site's workload is its local jobs; this key belongs in a grid's workload",
            RequestKeys.TERM_KEYS.keys().toArray(new Key<?>[0]));
    Section workload = site.get(SiteKeys.WORKLOAD);
    return new WorkloadEntry(
        place(workload),
        source(workload),
        RequestSpec.getDefaultInstance(),
        0,
        deadlineFactor(workload));
  }

  /** The workload of a grid that has one. */
  public WorkloadEntry ofGrid(Section grid) {
    Section workload = grid.get(GridKeys.WORKLOAD);
    workload.refuseBoth(RequestKeys.USER, WorkloadKeys.USERS);
    String onlyLocal = "a grid's workload is requests; this key belongs in a site's workload";
    workload.refuse(onlyLocal, WorkloadKeys.HETEROGENEOUS, WorkloadKeys.SUBMIT_TO);
    for (Section entry : workload.items(WorkloadKeys.RESOURCES)) {
      entry.refuse(onlyLocal, NodeKeys.TOTAL_GPUS, NodeKeys.TOTAL_MEMORY);
    }
    RequestSpec.Builder request = requests.terms(workload);
    double minShare = 0;
    Portion least = workload.given(RequestKeys.MIN_SLOTS).orElse(null);
    if (least != null && least.isPercentage()) {
      // A share of zero would mean that none is given, while 0% means one slot.
      minShare = Math.max(least.share(), Double.MIN_NORMAL);
    } else if (least != null) {
      request.setMinSlots(CountKind.POSITIVE_COUNT.read(least.field()));
    }
    return new WorkloadEntry(
        place(workload), source(workload), request.build(), minShare, deadlineFactor(workload));
  }

  private static double deadlineFactor(Section workload) {
    if (!workload.has(WorkloadKeys.DEADLINE_FACTOR)) {
      return 0;
    }
    double factor = workload.get(WorkloadKeys.DEADLINE_FACTOR);
    if (factor <= 0) {
      throw workload
          .field(WorkloadKeys.DEADLINE_FACTOR)
          .bad("must be more than 0, like 3; leave it out for no deadlines");
    }
    return factor;
  }

  private static Place place(Section workload) {
    return workload.field(workload.oneOf(WorkloadKeys.SOURCE_KEYS)).place();
  }

  private WorkloadEntry.Source source(Section workload) {
    try {
      if (workload.oneOf(WorkloadKeys.SOURCE_KEYS) == WorkloadKeys.TRACE) {
        allowOnly(workload, WorkloadKeys.TRACE_KEYS, "a trace");
        return new WorkloadEntry.Replay(file(workload.get(WorkloadKeys.TRACE)), options(workload));
      }
      ModelName model = workload.get(WorkloadKeys.MODEL);
      String name = ChoiceKind.word(model);
      allowOnly(workload, model.keys(), "the " + name + " model");
      long jobs =
          workload.has(WorkloadKeys.JOBS)
              ? workload.get(WorkloadKeys.JOBS)
              : WorkloadTarget.UNLIMITED;
      WorkloadModel drawn = withUsers(model(model, workload), workload);
      drawn = withPartitions(drawn, workload);
      drawn = withGroups(drawn, workload);
      drawn = withResources(drawn, workload);
      return new WorkloadEntry.Draw(name, drawn, jobs);
    } catch (IllegalArgumentException e) {
      throw workload.bad(String.valueOf(e.getMessage()));
    }
  }

  private static void allowOnly(Section workload, KeySet keys, String what) {
    List<String> names = keys.keyNames();
    for (Field field : workload.fields()) {
      if (!names.contains(field.key())
          && !WorkloadKeys.ANY_SOURCE_KEYS.keyNames().contains(field.key())
          && !RequestKeys.TERM_KEYS.keyNames().contains(field.key())) {
        throw field.bad("does not apply to " + what + ", which takes " + String.join(", ", names));
      }
    }
  }

  private Path file(Field trace) {
    String text = trace.verbatim().strip();
    try {
      Path file = folder.resolve(text);
      // A scenario written on Windows keeps working elsewhere.
      return text.contains("\\") && !Files.exists(file)
          ? folder.resolve(text.replace('\\', '/'))
          : file;
    } catch (InvalidPathException e) {
      throw trace.bad("not a path on this system: " + e.getReason());
    }
  }

  private static TraceOptions options(Section trace) {
    TraceOptions.Builder options = TraceOptions.builder();
    options.partitions(List.copyOf(trace.items(WorkloadKeys.PARTITIONS)));
    options.queues(List.copyOf(trace.items(WorkloadKeys.QUEUES)));
    options.dateOrder(trace.get(WorkloadKeys.DATE_ORDER));
    trace.convert(
        WorkloadKeys.MAPPING,
        mapping ->
            options.mapping(
                mapping.fields().stream().collect(Collectors.toMap(Field::key, Field::text))));
    options.columns(List.copyOf(trace.items(WorkloadKeys.COLUMNS)));
    trace.given(WorkloadKeys.LIMIT).ifPresent(options::limit);
    trace.convert(WorkloadKeys.ORIGIN, options::origin);
    options.fromMs(trace.get(WorkloadKeys.FROM));
    trace.given(WorkloadKeys.TO).ifPresent(options::toMs);
    trace.convert(WorkloadKeys.TRACE_LOAD, options::load);
    trace.convert(WorkloadKeys.LOAD_SCALE, options::loadScale);
    options.lenient(trace.get(WorkloadKeys.LENIENT));
    trace.given(WorkloadKeys.DELIMITER).ifPresent(options::delimiter);
    trace.convert(WorkloadKeys.TIME_ZONE, options::timeZone);
    return options.build();
  }

  private static WorkloadModel withResources(WorkloadModel model, Section workload) {
    List<DrawnResources.MixEntry> mix = new ArrayList<>();
    for (Section entry : workload.items(WorkloadKeys.RESOURCES)) {
      mix.add(
          new DrawnResources.MixEntry(
              entry.get(NodeKeys.MIX_WEIGHT),
              entry.given(NodeKeys.MIX_SLOTS).orElse(Integer.MAX_VALUE),
              ResourcesReader.readMixEntry(entry)));
    }
    return mix.isEmpty() ? model : new DrawnResources(model, mix);
  }

  private static WorkloadModel withPartitions(WorkloadModel model, Section workload) {
    List<String> partitions = workload.items(WorkloadKeys.SUBMIT_TO);
    return partitions.isEmpty() ? model : new NamedPartitions(model, partitions);
  }

  private static WorkloadModel withGroups(WorkloadModel model, Section workload) {
    return workload.has(WorkloadKeys.HETEROGENEOUS)
        ? new DrawnGroups(model, workload.get(WorkloadKeys.HETEROGENEOUS))
        : model;
  }

  private static WorkloadModel withUsers(WorkloadModel model, Section workload) {
    if (!workload.has(WorkloadKeys.USERS)) {
      workload.refuse("needs 'users' beside it", WorkloadKeys.USER_SKEW);
      return model;
    }
    return new DrawnUsers(
        model, workload.get(WorkloadKeys.USERS), workload.get(WorkloadKeys.USER_SKEW));
  }

  private static WorkloadModel model(ModelName name, Section model) {
    model.refuseBoth(WorkloadKeys.MODEL_LOAD, WorkloadKeys.MEAN_GAP);
    ArrivalRate rate =
        model.has(WorkloadKeys.MEAN_GAP)
            ? ArrivalRate.meanGap(model.get(WorkloadKeys.MEAN_GAP))
            : model.convert(WorkloadKeys.MODEL_LOAD, ArrivalRate::load).orElse(ArrivalRate.NATURAL);
    double overestimate = model.get(WorkloadKeys.OVERESTIMATE);
    if (name == ModelName.LUBLIN) {
      return new Lublin(rate, overestimate);
    }
    long meanRunMs = model.get(WorkloadKeys.MEAN_RUN);
    RunTimes runTimes = model.get(WorkloadKeys.RUN_TIMES);
    int slots = model.get(WorkloadKeys.SLOTS);
    if (name == ModelName.POISSON) {
      return new Poisson(rate, meanRunMs, runTimes, slots, overestimate);
    }
    int tasks = model.get(WorkloadKeys.TASKS);
    return new BagOfTasks(rate, tasks, meanRunMs, runTimes, slots, overestimate);
  }
}
