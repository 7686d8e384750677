package org.intergrid.sim.scenario.brokers;

import com.google.protobuf.Message;
import java.io.IOException;
import java.nio.file.Path;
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
import org.intergrid.sim.scenario.keys.JobKeys;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads a script's {@code job} and {@code cancel} steps. */
public final class BrokerJobReader {
  /** Takes the messages that the steps come to. */
  public interface MessageSink {
    void send(long atMs, Address to, Message message);
  }

  private record Submitted(String grid, long atMs) {}

  private final Function<String, BrokerConfig> configs;
  private final Path folder;
  private final Set<Path> files;
  private final Map<String, Submitted> names = new HashMap<>();
  private final Set<String> ids = new LinkedHashSet<>();
  private final Map<Place, String> tooLate = new LinkedHashMap<>();

  public BrokerJobReader(Function<String, BrokerConfig> configs, Path folder, Set<Path> files) {
    this.configs = configs;
    this.folder = folder;
    this.files = files;
  }

  /** The id of every job that has been submitted. */
  public Set<String> ids() {
    return ids;
  }

  /** The names in the steps that come at or after {@code until}, and so submit nothing. */
  public Map<Place, String> tooLate() {
    return tooLate;
  }

  /** Reads a {@code job} step. Copies that would come at {@code untilMs} or later are left out. */
  public void submit(Section step, String grid, long firstMs, long untilMs, MessageSink sink) {
    String name = step.get(JobKeys.NAME);
    if (name.contains("~")) {
      throw step.field(JobKeys.NAME)
          .bad("a job's name may not contain ~, which numbers its attempts");
    }
    String user = step.given(JobKeys.USER).orElse("");
    List<JobDescription> jobs = descriptions(step, name, user, configs.apply(grid));
    int count = step.given(JobKeys.COPIES).orElse(1);
    long everyMs = step.get(JobKeys.EVERY);
    if (step.has(JobKeys.EVERY) && !step.has(JobKeys.COPIES)) {
      throw step.field(JobKeys.EVERY).bad("needs 'count', to say how many times");
    }
    ScenarioLimits.check(
        ids.size() + (long) count * jobs.size(), ScenarioLimits.JOBS, "jobs", step.place());

    if (firstMs >= untilMs) {
      tooLate.put(step.place(), name);
    }
    long atMs = firstMs;
    for (int n = 1; n <= count && atMs < Math.min(untilMs, Times.LONGEST); n++) {
      String submission = step.has(JobKeys.COPIES) ? name + "-" + n : name;
      if (names.put(submission, new Submitted(grid, atMs)) != null) {
        throw step.field(JobKeys.NAME).bad("'" + submission + "' is already used; choose another");
      }
      for (JobOrder.Builder order : Jobs.orders(submission, user, jobs)) {
        long wallMs = order.getDescription().getWallMs();
        boolean runsToWallTime = wallMs > 0 && !step.has(JobKeys.RUN_TIME);
        order.setRunMs(runsToWallTime ? wallMs : step.get(JobKeys.RUN_TIME));
        ids.add(order.getId());
        names.put(order.getId(), new Submitted(grid, atMs));
        // Each job has its own message, since a file of many would not fit the cluster's frames.
        SubmitJobs message = SubmitJobs.newBuilder().addOrders(order).build();
        sink.send(atMs, Address.broker(grid), message);
      }
      atMs += everyMs;
    }
  }

  private List<JobDescription> descriptions(
      Section step, String name, String user, BrokerConfig broker) {
    Key<?> written = step.oneOf(JobKeys.DESCRIPTION_KEYS);
    Field given = step.field(written);
    Map<String, String> entities = new LinkedHashMap<>();
    step.given(JobKeys.ENTITIES)
        .ifPresent(all -> all.fields().forEach(e -> entities.put(e.key(), e.verbatim())));
    // A script is read before the run, when there is no site to probe.
    JobFiles.Splitting splitting = new Matchmaker(broker).splitting(name, user, route -> true);
    Path file = written == JobKeys.FILE ? given.parse(folder::resolve) : null;
    LocalJobFiles includes = file == null ? new LocalJobFiles(folder) : LocalJobFiles.beside(file);
    try {
      SourceText source =
          file == null
              ? new SourceText("its text", step.get(JobKeys.JDL))
              : LocalJobFiles.source(file);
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

  /** Reads a {@code cancel} step. */
  public void cancel(Section step, long atMs, MessageSink sink) {
    String id = step.get(JobKeys.CANCELLED_JOB);
    Submitted job = names.get(id);
    if (job == null || job.atMs > atMs) {
      throw step.field(JobKeys.CANCELLED_JOB)
          .bad(
              "no job named '%s' has been submitted by this time; %s"
                  .formatted(id, Spelling.hint(id, names.keySet())));
    }
    sink.send(atMs, Address.broker(job.grid), CancelJobs.newBuilder().setId(id).build());
  }
}
