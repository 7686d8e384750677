package org.intergrid.server.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.rules.SandboxNames;
import tools.jackson.databind.JsonNode;

/**
 * The Resource Broker's client. A failure of one of its kinds is a {@link BrokerException}, and any
 * other refusal an {@link ApiClient.Refused}. An id is a job's or, where it says so, a
 * submission's.
 */
public final class JobClient {
  private static final String JOBS = "/api/v1/jobs";
  private static final long LONGEST_PAUSE_MS = 2000;

  /** What came back of an output sandbox, and a sentence for each wanted file that did not. */
  public record Output(List<Path> files, List<String> problems) {}

  private final ApiClient api;

  public JobClient(ApiClient api) {
    this.api = api;
  }

  /** HOST:PORT from the variables RBHost and RBPort, if either is set. */
  public static Optional<String> addressIn(Map<String, String> environment) {
    String host = environment.getOrDefault("RBHost", "").strip();
    String port = environment.getOrDefault("RBPort", "").strip();
    if (host.isEmpty() && port.isEmpty()) {
      return Optional.empty();
    } else if (!port.matches("\\d{0,5}") || Integer.parseInt("0" + port) > 0xffff) {
      throw new BadInput("RBPort: '" + port + "' is not a port; write it like 7771");
    }
    host = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    return Optional.of(
        (host.isEmpty() ? "127.0.0.1" : host)
            + ":"
            + (port.isEmpty() ? String.valueOf(ApiClient.DEFAULT_PORT) : port));
  }

  /** Submits a file with its input sandbox, and returns the submission's id. */
  public String submit(Path file) {
    return submit(new JobUpload(file, Map.of()), UUID.randomUUID().toString());
  }

  /** Likewise. A repeat with the same key makes no second job. */
  public String submit(JobUpload upload, String idempotencyKey) {
    JsonNode body = upload.withInputs();
    return call(() -> api.call("POST", JOBS, body, Map.of("Idempotency-Key", idempotencyKey)))
        .path("id")
        .asString();
  }

  /** The {@code queues} that would take the file's first job, and what was {@code ruled_out}. */
  public JsonNode matches(JobUpload upload) {
    return call(() -> api.call("POST", "/api/v1/job-matches", upload.withoutInputs(), Map.of()));
  }

  /** All the caller's jobs. */
  public List<Job> list() {
    return list(Map.of());
  }

  /**
   * The caller's jobs that pass some filters: {@code state}, {@code user}, {@code grid} or {@code
   * id}.
   */
  public List<Job> list(Map<String, String> filters) {
    return call(() -> api.list(JOBS + ApiClient.query(filters))).stream().map(Job::new).toList();
  }

  /** A job, or the jobs of a submission. */
  public List<Job> status(String id) {
    return call(() -> api.list(JOBS + "?id=" + escaped(id))).stream().map(Job::new).toList();
  }

  /** Waits until a job, or every job of a submission, has ended. */
  public List<Job> await(String id, Duration patience) {
    long startNs = System.nanoTime();
    for (long pauseMs = 50; ; pauseMs = Math.min(LONGEST_PAUSE_MS, pauseMs * 3 / 2)) {
      List<Job> jobs = status(id);
      if (jobs.stream().allMatch(Job::hasEnded)) {
        return jobs;
      } else if (Duration.ofNanos(System.nanoTime() - startNs).compareTo(patience) > 0) {
        throw new CouldNotFinish(id + " has not ended after " + patience.toSeconds() + " s");
      }
      try {
        Thread.sleep(pauseMs);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CouldNotFinish("interrupted while waiting for " + id, e);
      }
    }
  }

  /** A job's logging and bookkeeping history, oldest first. */
  public JsonNode log(String id) {
    return ApiClient.JSON.createArrayNode().addAll(call(() -> api.list(path(id) + "/log")));
  }

  /** The address of logging and bookkeeping. A job's history is at /ID/log below it. */
  public String logContact() {
    return call(() -> api.get("/api/v1/brokers?limit=1")).at("/items/0/lb_contact").asString();
  }

  /** Cancels a job, or a submission's. Returns the ids of those that had not ended. */
  public List<String> cancel(String id) {
    return cancelled(path(id));
  }

  /** Cancels all the caller's unfinished jobs. */
  public List<String> cancelAll() {
    return cancelled(JOBS);
  }

  /** Cancels all of a user's unfinished jobs. Only an admin may name another. */
  public List<String> cancelAll(String user) {
    return cancelled(JOBS + "?user=" + ApiClient.escape(user));
  }

  private List<String> cancelled(String path) {
    return strings(call(() -> api.call("DELETE", path, null, Map.of())).path("cancelled"));
  }

  /** Saves a job's output sandbox in a folder. Files of the same names are replaced. */
  public Output output(String id, Path folder) {
    JsonNode sandbox = call(() -> api.get(path(id) + "/output"));
    List<Path> saved = new ArrayList<>();
    for (JsonNode file : sandbox.path("files")) {
      String name = file.path("name").asString();

      try (InputStream in = openOutput(id, name)) {
        saved.add(Downloads.save(in, file.path("size").asLong(), folder, SandboxNames.check(name)));
      } catch (IOException | IllegalArgumentException e) {
        throw new CouldNotFinish("could not save " + name + " in " + folder + ": " + e, e);
      }
    }
    return new Output(saved, strings(sandbox.path("problems")));
  }

  /**
   * Writes a job's output to the paths on this machine that its file names. Relative ones are below
   * {@code base}. Each call appends anew where the file asks for that.
   *
   * @param permitted says which of the server's paths may be written
   */
  public Output deliver(String id, Path base, Predicate<String> permitted) {
    List<Path> written = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (JsonNode file : call(() -> api.get(path(id) + "/output")).path("files")) {
      String name = file.path("name").asString();

      for (JsonNode target : file.path("targets")) {
        String to = target.path("path").asString();
        if (!permitted.test(to)) {
          problems.add(
              "'" + name + "' is not written to " + to + ", which the job file does not name");
          continue;
        }
        try (InputStream in = openOutput(id, name)) {
          LocalTarget place = LocalTarget.of(base, to, name, target.path("creation").asString());
          if (place.write(in, file.path("size").asLong())) {
            written.add(place.path());
          } else {
            problems.add(place.path() + " exists, and is not overwritten");
          }
        } catch (IOException | IllegalArgumentException e) {
          throw new CouldNotFinish("could not write " + name + " to " + to + ": " + e, e);
        }
      }
    }
    return new Output(written, problems);
  }

  private InputStream openOutput(String id, String name) {
    String url = path(id) + "/output/file" + ApiClient.query(Map.of("name", name));
    return call(() -> api.open("GET", url, BodyPublishers.noBody(), Map.of()));
  }

  private static List<String> strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }

  private static String path(String id) {
    return JOBS + "/" + escaped(id);
  }

  // With no id, or one of dots, the path would be that of all jobs.
  private static String escaped(String id) {
    if (id.matches("[\\s.]*")) {
      throw new BadInput("'" + id + "' is not a job's id");
    }
    return ApiClient.escape(id);
  }

  private static <T> T call(Supplier<T> exchange) {
    try {
      return exchange.get();
    } catch (CouldNotFinish e) {
      BrokerError kind = BrokerError.CONNECTION_ERROR;
      throw new BrokerException(kind, kind + ": " + e.getMessage(), e);
    } catch (ApiClient.Refused e) {
      for (BrokerError kind : BrokerError.values()) {
        if (e.type().equals(BrokerException.TYPE_PREFIX + kind.name())) {
          throw new BrokerException(kind, String.valueOf(e.getMessage()), e);
        }
      }
      throw e;
    }
  }
}
