package org.intergrid.sim.scenario;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.intergrid.broker.Jobs;
import org.intergrid.broker.disk.LocalJobFiles;
import org.intergrid.broker.language.JobFiles;
import org.intergrid.broker.matching.Matchmaker;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.CancelJobs;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.broker.wire.SubmitJobs;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads a script's {@code job} and {@code cancel} steps. */
final class BrokerJobReader {
  private static final int MOST_JOBS = 500_000;

  private record Submitted(String grid, long atMs) {}

  private final Function<String, BrokerConfig> configs;
  private final Path folder;
  private final Set<Path> files;
  private final Map<String, Submitted> names = new HashMap<>();
  private final Set<String> ids = new LinkedHashSet<>();

  BrokerJobReader(Function<String, BrokerConfig> configs, Path folder, Set<Path> files) {
    this.configs = configs;
    this.folder = folder;
    this.files = files;
  }

  Set<String> ids() {
    return ids;
  }

  List<Script.Step> submit(Section step, String grid, long firstMs, long untilMs) {
    String name = step.get("name").name();
    if (name.contains("~")) {
      throw step.get("name").bad("a job's name may not contain ~, which numbers its attempts");
    }
    String user = step.find("user").map(Field::text).orElse("");
    List<JobDescription> jobs = described(step, name, user, configs.apply(grid));
    int count = step.find("count").map(field -> field.count(1, MOST_JOBS)).orElse(1);
    long everyMs = step.find("every").map(Field::durationMs).orElse(0L);
    if (step.has("every") && !step.has("count")) {
      throw step.get("every").bad("needs 'count', to say how many times");
    }
    ScenarioLimits.check(ids.size() + (long) count * jobs.size(), MOST_JOBS, "jobs", step.place());
    List<Script.Step> steps = new ArrayList<>();
    long atMs = firstMs;
    for (int n = 1; n <= count && atMs < Math.min(untilMs, Times.LONGEST); n++) {
      String submission = step.has("count") ? name + "-" + n : name;
      if (names.put(submission, new Submitted(grid, atMs)) != null) {
        throw step.get("name").bad("'" + submission + "' is already used; choose another");
      }
      for (JobOrder.Builder order : Jobs.orders(submission, user, jobs)) {
        long wallMs = order.getDescription().getWallMs();
        boolean own = wallMs > 0 && !step.has("run-time");
        order.setRunMs(own ? wallMs : step.get("run-time").durationMs());
        ids.add(order.getId());
        names.put(order.getId(), new Submitted(grid, atMs));
        // One to a message, so that a large sweep fits the cluster's frames.
        SubmitJobs message = SubmitJobs.newBuilder().addOrders(order).build();
        steps.add(new Script.Step(atMs, Address.broker(grid), message));
      }
      atMs += everyMs;
    }
    return steps;
  }

  private List<JobDescription> described(
      Section step, String name, String user, BrokerConfig broker) {
    Field given = step.oneOf(List.of("file", "jdl"));
    Map<String, String> entities = new LinkedHashMap<>();
    step.find("entities")
        .ifPresent(
            all -> all.openSection().fields().forEach(e -> entities.put(e.key(), e.verbatim())));
    JobFiles.Splitting splitting = new Matchmaker(broker).splitting(name, user);
    Path file = given.key().equals("file") ? given.parse(folder::resolve) : null;
    LocalJobFiles includes = file == null ? new LocalJobFiles(folder) : LocalJobFiles.beside(file);
    try {
      SourceText source =
          file == null ? new SourceText("its text", given.verbatim()) : LocalJobFiles.source(file);
      List<JobDescription> jobs = JobFiles.read(source, entities, includes, splitting);
      files.addAll(file == null ? List.of() : List.of(file));
      files.addAll(includes.included().values());
      return jobs;
    } catch (IOException e) {
      throw given.bad("'" + given.text() + "' cannot be read: " + e.getMessage());
    } catch (BadInput e) {
      throw file == null ? given.bad(String.valueOf(e.getMessage())) : e;
    }
  }

  Script.Step cancel(Section step, long atMs) {
    Field field = step.get("job");
    Submitted job = names.get(field.text());
    if (job == null || job.atMs > atMs) {
      throw field.bad(
          "no job named '%s' has been submitted by this time; %s"
              .formatted(field.text(), Spelling.hint(field.text(), names.keySet())));
    }
    return new Script.Step(
        atMs, Address.broker(job.grid), CancelJobs.newBuilder().setId(field.text()).build());
  }
}
