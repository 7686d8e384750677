package org.intergrid.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.http.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Short ways to call the routes of jobs. */
final class JobCalls {
  static final String JOBS = "/api/v1/jobs";

  private JobCalls() {}

  static ObjectNode file(String jdl, String... locationsAndContents) {
    ObjectNode body = Json.object().put("description", jdl);
    ArrayNode files = body.putArray("files");
    for (int i = 0; i < locationsAndContents.length; i += 2) {
      byte[] content = locationsAndContents[i + 1].getBytes(UTF_8);
      files
          .addObject()
          .put("location", locationsAndContents[i])
          .put("content", Base64.getEncoder().encodeToString(content));
    }
    return body;
  }

  static String submit(CheckedClient user, ObjectNode file) {
    return user.post(JOBS, file.toString()).expect(201).path("id").asString();
  }

  static JsonNode awaitState(CheckedClient user, String id, String state) {
    JsonNode job =
        user.await(
            JOBS + "/" + id,
            json -> json.path("state").asString().equals(state) || json.path("end").isString());
    assertThat(job.path("state").asString()).as(job.toString()).isEqualTo(state);
    return job;
  }

  static String output(CheckedClient user, String id, String name) {
    awaitState(user, id, "done");
    CheckedClient.Answer answer = user.get(JOBS + "/" + id + "/output/file?name=" + name);
    answer.expect(200);
    return answer.text();
  }
}
