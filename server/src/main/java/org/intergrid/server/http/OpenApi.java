package org.intergrid.server.http;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The OpenAPI document, which is also the route table, so that neither can drift from the other.
 * What all operations share is added here: path parameters, paging and the problem response.
 */
public final class OpenApi {
  private static final long DEFAULT_BODY_BYTES = 256 * 1024;
  private static final String SCHEMAS = "#/components/schemas/";
  private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");
  private static final YAMLMapper YAML = new YAMLMapper();

  private final ObjectNode document;
  private final List<Route> routes = new ArrayList<>();
  private final Map<JsonNode, Schema> compiled = new ConcurrentHashMap<>();

  /** For checking values against a document that a server gave. */
  public OpenApi(ObjectNode document) {
    this.document = document;
  }

  static OpenApi of(List<Routes> parts) {
    OpenApi api = new OpenApi(read("openapi"));
    parts.forEach(api::add);
    return api;
  }

  private static ObjectNode read(String part) {
    String resource = "/org/intergrid/server/api/" + part + ".yaml";
    try (InputStream yaml = OpenApi.class.getResourceAsStream(resource)) {
      return (ObjectNode) YAML.readTree(Objects.requireNonNull(yaml, resource));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(Routes part) {
    ObjectNode yaml = read(part.part());
    for (var schema : yaml.at("/components/schemas").properties()) {
      if (document.withObject("/components/schemas").replace(schema.getKey(), schema.getValue())
          != null) {
        throw new IllegalStateException("two schemas are named " + schema.getKey());
      }
    }
    Map<String, Operation> unbound = new HashMap<>(part.operations());
    for (var path : yaml.path("paths").properties()) {
      for (var method : path.getValue().properties()) {
        ObjectNode described = (ObjectNode) method.getValue();
        String id = described.path("operationId").asString();
        Operation operation = Objects.requireNonNull(unbound.remove(id), id);
        routes.add(route(id, method.getKey(), path.getKey(), described, operation));
        complete(part.part(), path.getKey(), described);
        document
            .withObjectProperty("paths")
            .withObjectProperty(path.getKey())
            .set(method.getKey(), described);
      }
    }
    if (!unbound.isEmpty()) {
      throw new IllegalStateException(part.part() + ".yaml lacks " + unbound.keySet());
    }
  }

  private static Route route(
      String id, String method, String path, JsonNode described, Operation operation) {
    return new Route(
        id,
        method.toUpperCase(Locale.ROOT),
        path,
        described
            .path("x-roles")
            .valueStream()
            .map(role -> CertificateRole.valueOf(role.asString().toUpperCase(Locale.ROOT)))
            .collect(Collectors.toSet()),
        described.has("security") && described.path("security").isEmpty(),
        described.path("x-max-body-bytes").asLong(DEFAULT_BODY_BYTES),
        described.at("/requestBody/content/application~1json/schema"),
        operation);
  }

  private static void complete(String tag, String path, ObjectNode operation) {
    operation.putArray("tags").add(tag);
    ArrayNode parameters = operation.withArrayProperty("parameters");
    List<String> declared = parameters.findValuesAsString("name");
    PATH_PARAMETER
        .matcher(path)
        .results()
        .filter(name -> !declared.contains(name.group(1)))
        .forEach(
            name ->
                parameters
                    .addObject()
                    .put("name", name.group(1))
                    .put("in", "path")
                    .put("required", true)
                    .putObject("schema")
                    .put("type", "string"));
    ObjectNode responses = operation.withObjectProperty("responses");
    JsonNode item = operation.remove("x-page-of");
    if (item != null) {
      parameters.addObject().put("$ref", "#/components/parameters/limit");
      parameters.addObject().put("$ref", "#/components/parameters/after");
      ObjectNode page = responses.putObject("200").put("description", "One page.");
      page.withObject("/content/application~1json/schema")
          .put("$ref", SCHEMAS + "Page")
          .withObject("/properties/items/items")
          .put("$ref", SCHEMAS + item.asString());
    }
    responses.putObject("default").put("$ref", "#/components/responses/Problem");
  }

  public JsonNode document() {
    return document;
  }

  List<Route> routes() {
    return routes;
  }

  /** Where and how a value breaks one of the document's schemas. */
  public List<String> faults(JsonNode schema, JsonNode value) {
    if (schema.isMissingNode()) {
      return List.of();
    }
    return compiled.computeIfAbsent(schema, this::compile).validate(value).stream()
        .limit(10)
        .map(fault -> (fault.getInstanceLocation() + " " + fault.getMessage()).strip())
        .toList();
  }

  private Schema compile(JsonNode schema) {
    ObjectNode root = (ObjectNode) schema.deepCopy();
    root.set("$defs", document.at("/components/schemas"));
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(Json.parse(root.toString().replace(SCHEMAS, "#/$defs/")));
  }
}
