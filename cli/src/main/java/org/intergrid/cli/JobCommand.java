package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.client.JobUpload;
import org.intergrid.server.http.Json;
import org.intergrid.server.jobs.JobViews;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code intergrid job}. */
@Command(
    description = "Reads job files, and runs them through a live server's brokers.",
    footer = "Without --server or --data, the variables RBHost and RBPort name the server.")
@SuppressWarnings("NullAway.Init")
final class JobCommand {
  @Spec private CommandSpec spec;

  /** A job file. */
  static final class JobFileFlags {
    @Parameters(paramLabel = "FILE", description = "JDL, JSDL or STAR's XML.")
    Path file;

    @Option(
        names = "--entity",
        paramLabel = "NAME=VALUE",
        description = "A value for an XML template. May be repeated.")
    Map<String, String> entities = new LinkedHashMap<>();
  }

  @Command(description = "Submits a file with its input sandbox, and prints the id.")
  int submit(
      @Mixin ClientFlags server,
      @Mixin JobFileFlags source,
      @Option(
              names = "--grid",
              paramLabel = "NAME",
              description = "Its home; the first if not given.")
          @Nullable String grid,
      @Mixin IdempotencyKey idempotency,
      @Option(names = "--wait", description = "Waits for the end. Exits with 3 unless all succeed.")
          boolean wait) {
    JobUpload upload = read(source, grid);
    if (upload.isOnlyShown()) {
      err().println("The file has simulateSubmission, so nothing is submitted.");
      print(upload.jobs(), server.json);
      return 0;
    }
    String key = idempotency.orFresh();
    String id = server.jobs(c -> c.submit(upload, key));
    if (!server.json) {
      out().println(id);
    }
    List<Job> jobs =
        server.jobs(c -> wait ? c.await(id, Duration.ofMillis(Times.LONGEST)) : c.status(id));
    List<Job> failed = jobs.stream().filter(job -> job.hasEnded() && !job.succeeded()).toList();
    if (server.json) {
      out().println(Json.object().put("id", id).set("jobs", JobText.json(jobs)).toPrettyString());
    } else if (!failed.isEmpty()) {
      err().print(JobText.table(failed));
    }
    if (jobs.stream().anyMatch(Job::isSimulated)) {
      if (!server.json) {
        err()
            .println(
                "warning: no site of the deployment, or of a peer that lends to the job's grid, has a real driver,"
                    + " so this is only simulated: no program "
                    + (wait ? "ran" : "will run"));
      }
    } else if (wait && upload.hasLocalTargets()) {
      jobs.stream()
          .filter(job -> job.state().equals("done"))
          .forEach(job -> new JobOutputSaver(server, err()).deliver(job, upload::asksFor));
    } else if (upload.hasLocalTargets() && !server.json) {
      err()
          .println(
              "Once it is done, 'job output --deliver' writes its output where the file asks.");
    }
    return wait && !failed.isEmpty() ? Main.COULD_NOT_FINISH : 0;
  }

  @Command(description = "Lists the queues that would take a file's first job, the best first.")
  void matches(
      @Mixin ClientFlags server,
      @Mixin JobFileFlags source,
      @Option(
              names = "--grid",
              paramLabel = "NAME",
              description = "Its home; the first if not given.")
          @Nullable String grid) {
    JobUpload upload = read(source, grid);
    JsonNode matches = server.jobs(client -> client.matches(upload));
    server.print(out(), matches, JobText.matches(matches));
  }

  @Command(description = "Shows the jobs of a file. It needs no server.")
  void describe(
      @Mixin JobFileFlags source,
      @Option(names = "--json", description = "Prints JSON.") boolean json) {
    print(read(source, null).jobs(), json);
  }

  private void print(List<JobDescription> jobs, boolean json) {
    for (int i = 0; i < jobs.size(); i++) {
      JsonNode job = JobViews.description(jobs.get(i));
      out()
          .print(
              json ? (i == 0 ? "[\n" : ",\n") + job : (i == 0 ? "" : "\n") + JobText.fields(job));
    }
    out().print(json ? "\n]\n" : "");
    out().flush();
  }

  @Command(description = "Shows these jobs or submissions, or all of yours.")
  void status(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "ID", arity = "0..*") @Nullable List<String> ids,
      @Option(
              names = "--state",
              paramLabel = "STATE,...",
              description = "Only those in these states.")
          @Nullable String state,
      @Option(
              names = "--user",
              paramLabel = "NAME",
              description = "Only this user's, for an admin.")
          @Nullable String user,
      @Option(names = "--grid", paramLabel = "NAME", description = "Only those with this home.")
          @Nullable String grid) {
    ListFilters filters = new ListFilters().and("state", state).and("user", user).and("grid", grid);
    List<Job> jobs = new ArrayList<>();
    if (ids == null || ids.isEmpty()) {
      jobs.addAll(server.jobs(client -> client.list(filters.toMap())));
    } else {
      for (String id : ids) {
        jobs.addAll(server.jobs(client -> client.list(filters.and("id", id).toMap())));
      }
    }
    server.print(out(), JobText.json(jobs), JobText.table(jobs));
  }

  @Command(description = "Shows a job's logging and bookkeeping history.")
  void log(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "ID", arity = "0..1") @Nullable String id,
      @Option(names = "--contact", description = "Prints where that is kept.") boolean contact) {
    if (contact) {
      String address = server.jobs(JobClient::logContact);
      server.print(out(), Json.object().put("lb_contact", address), address + "\n");
    } else if (id == null) {
      throw new BadInput("give a job's ID, or --contact");
    } else {
      JsonNode log = server.jobs(client -> client.log(id));
      server.print(out(), log, JobText.log(log));
    }
  }

  @Command(description = "Saves the output sandbox of a job, or of a submission's ended jobs.")
  void output(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "ID") String id,
      @Option(names = "--out", paramLabel = "DIR", description = "Where; ./ID if not given.")
          @Nullable Path out,
      @Option(
              names = "--deliver",
              description =
                  "Also writes files to the paths on this machine that the job's file names.")
          boolean deliver) {
    List<String> saved =
        new JobOutputSaver(server, err())
            .save(id, out, deliver).stream().map(Path::toString).toList();
    server.print(out(), Json.strings(saved), TerminalText.lines(saved));
  }

  @Command(description = "Cancels jobs or submissions, and prints those that had not ended.")
  int cancel(
      @Mixin ClientFlags server, @Parameters(paramLabel = "ID", arity = "1..*") List<String> ids) {
    List<String> cancelled = new ArrayList<>();
    int status = 0;
    for (String id : ids) {
      try {
        cancelled.addAll(server.jobs(client -> client.cancel(id)));
      } catch (BadInput unknown) {
        // An unknown id is reported, and the other jobs are still cancelled.
        err().println(unknown.getMessage());
        status = Main.BAD_INPUT;
      }
    }
    server.print(out(), Json.strings(cancelled), TerminalText.lines(cancelled));
    return status;
  }

  @Command(name = "cancel-all", description = "Cancels all your unfinished jobs.")
  void cancelAll(
      @Mixin ClientFlags server,
      @Option(names = "--user", paramLabel = "NAME", description = "Another's, for an admin.")
          @Nullable String user) {
    List<String> cancelled = server.jobs(c -> user == null ? c.cancelAll() : c.cancelAll(user));
    server.print(out(), Json.strings(cancelled), TerminalText.lines(cancelled));
  }

  private JobUpload read(JobFileFlags source, @Nullable String grid) {
    JobUpload upload = new JobUpload(source.file, source.entities);
    upload.notes().forEach(note -> err().println("warning: " + Figures.printable(note)));
    return grid == null ? upload : upload.toGrid(grid);
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
