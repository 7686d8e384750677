package org.intergrid.server.jobs;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.intergrid.broker.Jobs;
import org.intergrid.broker.language.OutputNames;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.broker.wire.JobRecord;
import org.intergrid.broker.wire.JobState;
import org.intergrid.broker.wire.StagedFile;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.jobs.JobLookup.NamedJobs;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Serves output sandboxes. That of a group has a folder for each job, which has the job's id. */
record JobOutputs(JobLookup lookup, FileStore files) {
  Reply list(Call call) {
    NamedJobs named = lookup.named(call);
    if (named.jobs().stream().noneMatch(Jobs::hasOutput)) {
      throw noOutput(named.id(), GroupView.state(named.jobs()));
    }
    ObjectNode json = Json.object();
    ArrayNode listed = json.putArray("files");
    ArrayNode problems = json.putArray("problems");
    for (JobRecord job : named.jobs()) {
      String id = job.getOrder().getId();
      problemsOf(job).forEach(why -> problems.add(named.isGroup() ? id + ": " + why : why));
      if (Jobs.hasOutput(job)) {
        for (SandboxFile file : job.getOutput().getFilesList()) {
          listed.add(view(named.isGroup() ? id + "/" : "", file, job));
        }
      }
    }
    return Reply.json(200, json);
  }

  private static List<String> problemsOf(JobRecord job) {
    if (!Jobs.hasOutput(job)) {
      return List.of("it is " + Jobs.word(job.getState()) + ", and has no output");
    }
    return job.getOrder().hasRunMs()
        ? List.of(JobViews.SIMULATED)
        : job.getOutput().getProblemsList();
  }

  private static ObjectNode view(String folder, SandboxFile file, JobRecord job) {
    ObjectNode json =
        Json.object()
            .put("name", folder + file.getName())
            .put("size", file.getSizeBytes())
            .put("sha256", file.getDigest());
    for (StagedFile output : job.getOrder().getDescription().getOutputsList()) {
      if (!output.getLocalTarget().isEmpty()
          && OutputNames.covers(output.getName(), file.getName())) {
        json.withArrayProperty("targets")
            .addObject()
            .put(
                "path",
                OutputNames.destination(output.getName(), file.getName(), output.getLocalTarget()))
            .put("creation", Json.word(output.getCreation()));
      }
    }
    return json;
  }

  Reply file(Call call) throws IOException {
    String asked = call.requiredQuery("name");
    Problem absent = Problem.notFound("the output sandbox has no '" + asked + "'");
    NamedJobs named = lookup.named(call.path("id"), JobLookup.question(call), 1);
    String name = asked;
    if (named.isGroup()) {
      int slash = asked.indexOf('/');
      if (slash < 0 || !asked.startsWith(named.id() + ".")) {
        throw absent;
      }
      named = lookup.named(asked.substring(0, slash), JobLookup.question(call), 1);
      name = asked.substring(slash + 1);
    }
    JobRecord job = named.jobs().get(0);
    if (!Jobs.hasOutput(job)) {
      throw noOutput(named.id(), job.getState());
    }
    for (SandboxFile file : job.getOutput().getFilesList()) {
      if (file.getName().equals(name)) {
        return contents(file, files);
      }
    }
    throw absent;
  }

  static Reply contents(SandboxFile file, FileStore files) throws IOException {
    try {
      return Reply.stream("application/octet-stream", files.open(file.getDigest()))
          .with("Content-Length", String.valueOf(file.getSizeBytes()));
    } catch (NoSuchFileException e) {
      throw new Problem(
          500, "this node lacks the file; all nodes must share the folder DATA/files");
    }
  }

  private static Problem noOutput(String id, JobState state) {
    return Brokers.problem(
        BrokerError.NO_SUCH_DONE_JOB,
        "'%s' is %s, and has no output".formatted(id, Jobs.word(state)));
  }
}
