package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads requests, and the terms that a grid's workload gives all of its own. */
final class RequestReader {
  private static final int DEFAULT_RETRIES = 3;
  private static final List<String> PLACEMENTS = List.of("single-site", "single-grid", "anywhere");

  private final PolicyReader policies;
  private final Map<String, Image> images = new LinkedHashMap<>();
  private final List<Section> needsRead = new ArrayList<>();
  private long taskCount;

  RequestReader(PolicyReader policies, List<Image> known) {
    this.policies = policies;
    known.forEach(image -> images.put(image.getName(), image));
  }

  /** A scenario's list of images. */
  static List<Image> images(List<Field> items) {
    Map<String, Image> images = new LinkedHashMap<>();
    for (Field item : items) {
      Section image = item.section(Keys.IMAGE);
      String name = image.get("name").text();
      long size = image.find("size").map(Field::bytes).orElse(0L);
      if (images.put(name, Image.newBuilder().setName(name).setSizeBytes(size).build()) != null) {
        throw item.bad("'" + name + "' is listed twice; keep one");
      }
    }
    return List.copyOf(images.values());
  }

  /** Everything but the request's name and grid. */
  RequestSpec request(Section request) {
    RequestSpec.Builder spec = terms(request);
    int slots = request.get("slots").count(1, Integer.MAX_VALUE);
    spec.setSlots(slots);
    request.find("min-slots").ifPresent(field -> spec.setMinSlots(minSlots(field, slots)));
    if (request.has("tasks")) {
      tasks(request, spec);
    } else {
      request.refuse("sizes a DVE by its backlog of tasks; give the request 'tasks'", "scaling");
      Field duration = request.get("duration");
      spec.setDurationMs(duration.is("unlimited") ? Times.NEVER : duration.positiveMs());
    }
    Field run = request.find("run-time").orElse(null);
    if (run != null) {
      if (spec.getDurationMs() == Times.NEVER || run.durationMs() > spec.getDurationMs()) {
        throw run.bad("must lie within a limited 'duration', which is what is booked");
      }
      spec.setRunMs(run.durationMs());
    }
    request.find("start-at").ifPresent(field -> spec.setStartAtMs(field.durationMs()));
    request.find("deadline").ifPresent(field -> spec.setDeadlineMs(field.durationMs()));
    return spec.build();
  }

  private static int minSlots(Field field, int slots) {
    int least = field.isPercentage() ? Math.max(1, field.countOrShareOf(slots)) : field.count();
    if (least < 1 || least > slots) {
      throw field.bad("must be between 1 and the request's " + slots + " slots");
    }
    return least;
  }

  private void tasks(Section request, RequestSpec.Builder spec) {
    if (request.has("duration") && !request.get("duration").is("unlimited")) {
      throw request.get("duration").bad("a request with 'tasks' ends when they do; leave it out");
    }
    spec.setDurationMs(Times.NEVER);
    for (Field item : request.items("tasks")) {
      Section batch = item.isMapping() ? item.section(Keys.TASKS) : null;
      int count = batch == null ? 1 : batch.get("count").count(1, ScenarioLimits.TASKS);
      long runMs = (batch == null ? item : batch.get("duration")).positiveMs();
      taskCount += count;
      ScenarioLimits.check(taskCount, ScenarioLimits.TASKS, "tasks", item.place());
      spec.addAllTaskMs(Collections.nCopies(count, runMs));
    }
    if (spec.getTaskMsCount() == 0) {
      throw request.get("tasks").bad("list at least one, like {count: 100, duration: 10m}");
    }
    policies.find(request, PolicyKind.SCALING).ifPresent(spec::setScaling);
  }

  /** What does not depend on a request's size or time. */
  RequestSpec.Builder terms(Section terms) {
    RequestSpec.Builder spec = RequestSpec.newBuilder();
    spec.setRetries(terms.find("retries").map(Field::count).orElse(DEFAULT_RETRIES));
    limit(terms, "max-wait").ifPresent(field -> spec.setMaxWaitMs(field.durationMs()));
    limit(terms, "max-price").ifPresent(field -> spec.setMaxPrice(field.money()));
    limit(terms, "budget").ifPresent(field -> spec.setBudget(field.money()));
    terms.find("placement").ifPresent(field -> spec.setPlacementValue(field.choice(PLACEMENTS)));
    terms.find("user").ifPresent(field -> spec.setUser(field.text()));
    terms.find("image").ifPresent(field -> spec.setImage(image(field)));
    terms.find("needs").ifPresent(field -> spec.setNeeds(needs(field.section(Keys.NEEDS))));
    Set<String> names = new HashSet<>();
    for (Field item : terms.items("services")) {
      Service service = service(item);
      if (!names.add(service.getName())) {
        throw item.bad("'" + service.getName() + "' is listed twice; keep one");
      }
      spec.addServices(service);
    }
    return spec;
  }

  private static Optional<Field> limit(Section terms, String key) {
    return terms.find(key).filter(field -> !field.is("unlimited"));
  }

  private Image image(Field field) {
    Section own = field.isMapping() ? field.section(Keys.IMAGE) : null;
    Field name = own == null ? field : own.get("name");
    Image.Builder image = Image.newBuilder().setName(name.text());
    if (own != null && own.has("size")) {
      return image.setSizeBytes(own.get("size").bytes()).build();
    }
    if (!images.isEmpty() && !images.containsKey(name.text())) {
      String hint = Spelling.hint(name.text(), images.keySet());
      throw name.bad("'" + name.text() + "' is not among the scenario's images; " + hint);
    }
    return images.getOrDefault(name.text(), image.build());
  }

  private SlotNeeds needs(Section section) {
    SlotNeeds.Builder needs = SlotNeeds.newBuilder().setType(SiteReader.slotType(section));
    section.items("sites").forEach(site -> needs.addSites(site.text()));
    section.items("grids").forEach(grid -> needs.addGrids(grid.text()));
    needsRead.add(section);
    return needs.build();
  }

  /** Checks the sites and grids that needs have named, once all of them are known. */
  void checkNames(KnownNames roster) {
    for (Section needs : needsRead) {
      needs.items("sites").forEach(roster::site);
      needs.items("grids").forEach(roster::grid);
    }
  }

  private static Service service(Field item) {
    if (!item.isMapping()) {
      return Service.newBuilder().setName(item.text()).build();
    }
    Section section = item.section(Keys.SERVICE);
    Service.Builder service = Service.newBuilder().setName(section.get("name").text());
    section.find("deploy-time").ifPresent(field -> service.setDeployMs(field.durationMs()));
    section.items("command").forEach(word -> service.addCommand(word.verbatim()));
    if (section.has("environment")) {
      for (Field variable : section.get("environment").openSection().fields()) {
        service.putEnvironment(variable.key(), variable.verbatim());
      }
    }
    section.find("port").ifPresent(field -> service.setPort(field.count(1, 65_535)));
    section.find("awaited").ifPresent(field -> service.setAwaited(field.flag()));
    return service.build();
  }
}
