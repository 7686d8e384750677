package org.intergrid.sim.scenario.requests;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Checkpointing;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.keys.SlotTypeKeys;
import org.intergrid.sim.scenario.keys.SoftwareKeys;
import org.intergrid.sim.scenario.policies.PolicyReader;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.LimitKind;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.ValueOrSection;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads requests, and the terms that a grid's workload gives to all its requests. */
public final class RequestReader {
  private final PolicyReader policies;
  private final Map<String, Image> images = new LinkedHashMap<>();
  private final List<Section> uncheckedNeeds = new ArrayList<>();
  private long taskCount;

  public RequestReader(PolicyReader policies, List<Image> known) {
    this.policies = policies;
    known.forEach(image -> images.put(image.getName(), image));
  }

  /** A scenario's list of images. */
  public static List<Image> images(List<Section> entries) {
    Map<String, Image> images = new LinkedHashMap<>();
    for (Section entry : entries) {
      Image image = describedImage(entry);
      if (images.put(image.getName(), image) != null) {
        throw entry.bad("'" + image.getName() + "' is listed twice; keep one");
      }
    }
    return List.copyOf(images.values());
  }

  private static Image describedImage(Section entry) {
    return Image.newBuilder()
        .setName(entry.get(SoftwareKeys.IMAGE_NAME))
        .setSizeBytes(entry.get(SoftwareKeys.IMAGE_SIZE))
        .build();
  }

  /** Everything but the request's name and grid. */
  public RequestSpec request(Section request) {
    RequestSpec.Builder spec = terms(request);
    int slots = request.get(RequestKeys.SLOTS);
    spec.setSlots(slots);
    if (request.has(RequestKeys.MIN_SLOTS)) {
      spec.setMinSlots(minSlots(request.get(RequestKeys.MIN_SLOTS), slots));
    }
    if (request.has(RequestKeys.TASKS)) {
      tasks(request, spec);
    } else {
      request.refuse(
          "sizes a DVE by its backlog of tasks; give the request 'tasks'", RequestKeys.SCALING);
      spec.setDurationMs(request.get(RequestKeys.BOOKED_DURATION).orElse(Times.NEVER));
    }
    if (request.has(RequestKeys.RUN_TIME)) {
      long bookedMs = spec.getDurationMs();
      if (bookedMs == Times.NEVER || request.get(RequestKeys.RUN_TIME) > bookedMs) {
        throw request
            .field(RequestKeys.RUN_TIME)
            .bad("must lie within a limited 'duration', which is what is booked");
      }
      spec.setRunMs(request.get(RequestKeys.RUN_TIME));
    }
    request.given(RequestKeys.START_AT).ifPresent(spec::setStartAtMs);
    request.given(RequestKeys.DEADLINE).ifPresent(spec::setDeadlineMs);
    return spec.build();
  }

  private static int minSlots(Portion written, int slots) {
    int least = written.isPercentage() ? Math.max(1, written.of(slots)) : written.of(slots);
    if (least < 1 || least > slots) {
      throw written.field().bad("must be between 1 and the request's " + slots + " slots");
    }
    return least;
  }

  private void tasks(Section request, RequestSpec.Builder spec) {
    Key<?> duration = RequestKeys.BOOKED_DURATION;
    if (request.has(duration) && !request.field(duration).is(LimitKind.UNLIMITED)) {
      throw request.field(duration).bad("a request with 'tasks' ends when they do; leave it out");
    }
    spec.setDurationMs(Times.NEVER);
    for (ValueOrSection<Long> item : request.get(RequestKeys.TASKS)) {
      Section batch = item.section();
      int count = batch == null ? 1 : batch.get(RequestKeys.TASK_COUNT);
      long runMs = batch == null ? item.value() : batch.get(RequestKeys.TASK_DURATION);
      taskCount += count;
      ScenarioLimits.check(taskCount, ScenarioLimits.TASKS, "tasks", item.field().place());
      spec.addAllTaskMs(Collections.nCopies(count, runMs));
    }
    policies.given(request, RequestKeys.SCALING).ifPresent(spec::setScaling);
  }

  /** What does not depend on a request's size or time. */
  public RequestSpec.Builder terms(Section terms) {
    RequestSpec.Builder spec = RequestSpec.newBuilder();
    spec.setRetries(terms.get(RequestKeys.RETRIES));
    terms.get(RequestKeys.MAX_WAIT).ifPresent(spec::setMaxWaitMs);
    terms.get(RequestKeys.MAX_PRICE).ifPresent(spec::setMaxPrice);
    terms.get(RequestKeys.BUDGET).ifPresent(spec::setBudget);
    spec.setPlacement(terms.get(RequestKeys.PLACEMENT));
    terms.given(RequestKeys.USER).ifPresent(spec::setUser);
    terms.given(RequestKeys.IMAGE).ifPresent(written -> spec.setImage(image(written)));
    terms.given(RequestKeys.NEEDS).ifPresent(written -> spec.setNeeds(needs(written)));
    terms
        .given(RequestKeys.CHECKPOINT)
        .ifPresent(written -> spec.setCheckpoint(checkpointing(written)));
    Set<String> names = new HashSet<>();
    for (ValueOrSection<String> item : terms.items(RequestKeys.SERVICES)) {
      Service service = service(item);
      if (!names.add(service.getName())) {
        throw item.field().bad("'" + service.getName() + "' is listed twice; keep one");
      }
      spec.addServices(service);
    }
    return spec;
  }

  private static Checkpointing checkpointing(Section checkpoint) {
    return Checkpointing.newBuilder()
        .setEveryMs(checkpoint.get(RequestKeys.CHECKPOINT_EVERY))
        .setOverheadMs(checkpoint.get(RequestKeys.CHECKPOINT_OVERHEAD))
        .build();
  }

  /** An image that gives its own size need not be among the scenario's. */
  private Image image(ValueOrSection<String> written) {
    Section own = written.section();
    if (own != null && own.has(SoftwareKeys.IMAGE_SIZE)) {
      return describedImage(own);
    }
    Field reference = own == null ? written.field() : own.field(SoftwareKeys.IMAGE_NAME);
    String name = reference.text();
    if (!images.isEmpty() && !images.containsKey(name)) {
      String hint = Spelling.hint(name, images.keySet());
      throw reference.bad("'" + name + "' is not among the scenario's images; " + hint);
    }
    return images.getOrDefault(name, Image.newBuilder().setName(name).build());
  }

  private SlotNeeds needs(Section section) {
    SlotNeeds.Builder needs = SlotNeeds.newBuilder().setType(SlotTypeReader.read(section));
    section.items(SlotTypeKeys.NEEDED_SITES).forEach(site -> needs.addSites(site.text()));
    section.items(SlotTypeKeys.NEEDED_GRIDS).forEach(grid -> needs.addGrids(grid.text()));
    JobResources resources = ResourcesReader.read(section);
    if (resources.getSerializedSize() > 0) {
      needs.setResources(resources);
    }
    uncheckedNeeds.add(section);
    return needs.build();
  }

  /** Checks the sites and grids that needs have named, once all of them are known. */
  public void checkNames(KnownNames names) {
    for (Section needs : uncheckedNeeds) {
      needs.items(SlotTypeKeys.NEEDED_SITES).forEach(names::site);
      needs.items(SlotTypeKeys.NEEDED_GRIDS).forEach(names::grid);
    }
  }

  private static Service service(ValueOrSection<String> written) {
    Section section = written.section();
    if (section == null) {
      return Service.newBuilder().setName(written.value()).build();
    }
    Service.Builder service =
        Service.newBuilder()
            .setName(section.get(SoftwareKeys.SERVICE_NAME))
            .setDeployMs(section.get(SoftwareKeys.DEPLOY_TIME))
            .addAllCommand(section.items(SoftwareKeys.COMMAND));
    for (Field variable : section.nested(SoftwareKeys.ENVIRONMENT).fields()) {
      service.putEnvironment(variable.key(), variable.verbatim());
    }
    section.given(SoftwareKeys.PORT).ifPresent(service::setPort);
    return service.setAwaited(section.get(SoftwareKeys.AWAITED)).build();
  }
}
