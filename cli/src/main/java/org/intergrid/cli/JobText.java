package org.intergrid.cli;

import java.util.List;
import org.intergrid.server.client.Job;
import org.intergrid.server.http.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Jobs for the terminal. Users' text is shown without its control characters. */
final class JobText {
  private JobText() {}

  static JsonNode json(List<Job> jobs) {
    return Json.array().addAll(jobs.stream().map(Job::json).toList());
  }

  static String table(List<Job> jobs) {
    return jobs.isEmpty()
        ? "No jobs.\n"
        : TerminalText.table(
            Json.array().addAll(jobs.stream().map(JobText::row).toList()),
            "id",
            "name",
            "state",
            "attempts",
            "site",
            "reason");
  }

  /** With no reason beside it, a simulated job would seem to run its program. */
  private static JsonNode row(Job job) {
    return job.isSimulated() && TerminalText.cell(job.json().path("reason")).isEmpty()
        ? ((ObjectNode) job.json().deepCopy()).put("reason", "only simulated: it runs no program")
        : job.json();
  }

  static String log(JsonNode entries) {
    boolean several = entries.findValuesAsString("job").stream().distinct().count() > 1;
    return several
        ? TerminalText.table(entries, "at", "job", "attempt", "event", "remark")
        : TerminalText.table(entries, "at", "attempt", "event", "remark");
  }

  static String matches(JsonNode answer) {
    JsonNode queues = answer.path("queues");
    List<String> ruledOut =
        answer.path("ruled_out").valueStream().map(why -> "  " + why.asString()).toList();
    return (queues.isEmpty()
            ? "No queue matches.\n"
            : TerminalText.table(queues, "id", "rank", "broker", "broker_rank"))
        + (ruledOut.isEmpty() ? "" : "Ruled out:\n" + TerminalText.lines(ruledOut));
  }

  /** Each field that says something, a line each. */
  static String fields(JsonNode job) {
    return TerminalText.lines(
        job.propertyStream()
            .filter(field -> !TerminalText.cell(field.getValue()).matches("|\\[]|\\{}"))
            .map(field -> "%-18s%s".formatted(field.getKey(), TerminalText.cell(field.getValue())))
            .toList());
  }
}
