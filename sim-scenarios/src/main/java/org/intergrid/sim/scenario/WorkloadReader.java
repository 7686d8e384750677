package org.intergrid.sim.scenario;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.intergrid.sim.workload.models.BagOfTasks;
import org.intergrid.sim.workload.models.Lublin;
import org.intergrid.sim.workload.models.Poisson;
import org.intergrid.sim.workload.models.RunTimes;
import org.intergrid.sim.workload.models.WorkloadModel;

/** Reads the {@code workload} of a site or a grid. It opens no log. */
final class WorkloadReader {
  private static final List<String> MODELS = List.of("lublin", "poisson", "bag-of-tasks");
  private static final List<List<String>> MODEL_KEYS =
      List.of(Keys.LUBLIN, Keys.POISSON, Keys.BAG_OF_TASKS);

  private final Path folder;
  private final RequestReader requests;

  WorkloadReader(Path folder, RequestReader requests) {
    this.folder = folder;
    this.requests = requests;
  }

  WorkloadEntry ofSite(Field field) {
    field
        .openSection()
        .refuse(
            "a site's workload is its local jobs; this key belongs in a grid's workload",
            Keys.TERMS.toArray(String[]::new));
    Section workload = field.section(Keys.WORKLOAD);
    return new WorkloadEntry(
        place(workload), source(workload), RequestSpec.getDefaultInstance(), 0);
  }

  WorkloadEntry ofGrid(Field field) {
    Section workload = field.section(Keys.GRID_WORKLOAD);
    RequestSpec.Builder request = requests.terms(workload);
    double minShare = 0;
    Field least = workload.find("min-slots").orElse(null);
    if (least != null && least.isPercentage()) {
      minShare = Math.max(least.share(), Double.MIN_NORMAL);
    } else if (least != null) {
      request.setMinSlots(least.count(1, Integer.MAX_VALUE));
    }
    return new WorkloadEntry(place(workload), source(workload), request.build(), minShare);
  }

  private static Field origin(Section workload) {
    return workload.oneOf(List.of("trace", "model"));
  }

  private static Place place(Section workload) {
    return origin(workload).place();
  }

  private WorkloadEntry.Source source(Section workload) {
    Field origin = origin(workload);
    try {
      if (origin.key().equals("trace")) {
        allowOnly(workload, Keys.TRACE, "a trace");
        return new WorkloadEntry.Replay(file(origin), options(workload));
      }
      int model = origin.choice(MODELS);
      allowOnly(workload, MODEL_KEYS.get(model), "the " + MODELS.get(model) + " model");
      long jobs = workload.has("jobs") ? workload.get("jobs").count() : WorkloadTarget.UNLIMITED;
      return new WorkloadEntry.Draw(MODELS.get(model), model(MODELS.get(model), workload), jobs);
    } catch (IllegalArgumentException e) {
      throw workload.bad(String.valueOf(e.getMessage()));
    }
  }

  private static void allowOnly(Section workload, List<String> keys, String what) {
    for (Field field : workload.fields()) {
      if (!keys.contains(field.key()) && !Keys.TERMS.contains(field.key())) {
        throw field.bad("does not apply to " + what + ", which takes " + String.join(", ", keys));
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
    if (trace.has("partitions") && trace.items("partitions").isEmpty()) {
      throw trace.get("partitions").bad("name at least one, or leave the key out to keep all");
    }
    options.partitions(trace.items("partitions").stream().map(Field::text).toList());
    options.columns(trace.items("columns").stream().map(Field::text).toList());
    trace.find("limit").ifPresent(field -> options.limit(field.count()));
    trace.find("origin").ifPresent(field -> field.parse(options::origin));
    trace.find("from").ifPresent(field -> options.fromMs(field.durationMs()));
    trace.find("to").ifPresent(field -> options.toMs(field.durationMs()));
    trace.find("load").ifPresent(f -> f.parse(text -> options.load(Quantities.ratio(text))));
    trace
        .find("load-scale")
        .ifPresent(field -> field.parse(text -> options.loadScale(Quantities.ratio(text))));
    trace.find("lenient").ifPresent(field -> options.lenient(field.flag()));
    trace.find("delimiter").ifPresent(field -> options.delimiter(field.verbatim()));
    trace.find("time-zone").ifPresent(field -> field.parse(options::timeZone));
    return options.build();
  }

  private static WorkloadModel model(String name, Section model) {
    ArrivalRate pace = ArrivalRate.NATURAL;
    if (model.has("load") || model.has("mean-gap")) {
      Field given = model.oneOf(List.of("load", "mean-gap"));
      pace =
          given.key().equals("load")
              ? given.parse(text -> ArrivalRate.load(Quantities.ratio(text)))
              : ArrivalRate.meanGap(given.positiveMs());
    }
    double overestimate =
        model.find("overestimate").map(field -> field.parse(Quantities::ratio)).orElse(1.0);
    if (name.equals("lublin")) {
      return new Lublin(pace, overestimate);
    }
    long meanRunMs = model.find("mean-run").map(Field::positiveMs).orElse(Times.HOUR);
    boolean fixed =
        model.has("run-times")
            && model.get("run-times").choice(List.of("exponential", "fixed")) == 1;
    RunTimes runTimes = fixed ? RunTimes.FIXED : RunTimes.EXPONENTIAL;
    int slots = model.find("slots").map(field -> field.count(1, ScenarioLimits.SLOTS)).orElse(1);
    if (name.equals("poisson")) {
      return new Poisson(pace, meanRunMs, runTimes, slots, overestimate);
    }
    int tasks = model.find("tasks").map(field -> field.count(1, Integer.MAX_VALUE)).orElse(100);
    return new BagOfTasks(pace, tasks, meanRunMs, runTimes, slots, overestimate);
  }
}
