package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.server.client.BrokerException;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/** Brings jobs' output to this machine, and says on {@code err} what is missing. */
record JobOutputSaver(ClientFlags server, PrintWriter err) {
  /**
   * Saves the output sandbox of a job, or of each job of a submission in a folder of its own.
   *
   * @param out null for a folder that is named after the id
   * @param alsoDeliver whether to write to the paths that the job's file names too
   * @return the files that were written
   */
  List<Path> save(String id, @Nullable Path out, boolean alsoDeliver) {
    List<Job> jobs = server.jobs(client -> client.status(id));
    Path folder = out == null ? Path.of(folderName(id)) : out;
    List<Path> saved = new ArrayList<>();
    boolean anyOutput = false;
    for (Job job : jobs) {
      Path own = job.id().equals(id) ? folder : folder.resolve(folderName(job.id()));
      // A submission of which nothing has output is refused, as a single job is.
      boolean needed = !anyOutput && job.equals(jobs.get(jobs.size() - 1));
      JobClient.Output output =
          server.jobs(client -> outputOf(client, job, own, needed)).orElse(null);
      if (output == null) {
        say(job.id() + " is " + job.state() + ", and has no output");
        continue;
      } else if (!job.state().equals("done")) {
        say(job.id() + " is " + job.state() + "; this is what it had written");
      }
      anyOutput = true;
      saved.addAll(output.files());
      if (alsoDeliver) {
        saved.addAll(deliver(job, path -> true));
      }
      sayProblems(job, output);
    }
    return saved;
  }

  /** Writes to those of the paths in the job's file that are permitted, and returns them. */
  List<Path> deliver(Job job, Predicate<String> permitted) {
    JobClient.Output output =
        server.jobs(client -> client.deliver(job.id(), Path.of(""), permitted));
    sayProblems(job, output);
    return output.files();
  }

  private static Optional<JobClient.Output> outputOf(
      JobClient client, Job job, Path folder, boolean needed) {
    try {
      return Optional.of(client.output(job.id(), folder));
    } catch (BrokerException e) {
      if (needed || e.kind() != BrokerError.NO_SUCH_DONE_JOB) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static String folderName(String id) {
    return id.replaceAll("^\\.|[/\\\\:\\p{Cc}]", "_");
  }

  private void sayProblems(Job job, JobClient.Output output) {
    output.problems().forEach(why -> say(job.id() + ": " + why));
  }

  private void say(String line) {
    err.println(Figures.printable(line));
  }
}
