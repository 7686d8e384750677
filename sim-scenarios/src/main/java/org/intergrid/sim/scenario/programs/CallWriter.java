package org.intergrid.sim.scenario.programs;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.BiConsumer;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.PeerBalance;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.RecentUsage;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GroupPart;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.scenario.values.ChoiceKind;
import tools.jackson.core.JsonGenerator;

/** Writes what policies see as the JSON of a call. NEVER is null. */
final class CallWriter {
  final JsonGenerator json;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);

  CallWriter(String call) {
    json = AnswerReader.JSON.createGenerator(bytes);
    json.writeStartObject().writeStringProperty("call", call);
  }

  byte[] finish() {
    json.writeEndObject().close();
    return bytes.toByteArray();
  }

  void time(String name, long ms) {
    if (ms == Times.NEVER) {
      json.writeNullProperty(name);
    } else {
      json.writeNumberProperty(name, ms);
    }
  }

  <T> void object(String name, T item, BiConsumer<CallWriter, T> fields) {
    json.writeObjectPropertyStart(name);
    fields.accept(this, item);
    json.writeEndObject();
  }

  <T> void objects(String name, List<? extends T> items, BiConsumer<CallWriter, T> fields) {
    json.writeArrayPropertyStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.accept(this, item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  void texts(String name, List<String> texts) {
    json.writeArrayPropertyStart(name);
    texts.forEach(json::writeString);
    json.writeEndArray();
  }

  void component(PolicyContext context) {
    json.writeStringProperty("kind", ChoiceKind.word(context.component()))
        .writeStringProperty("name", context.name())
        .writeStringProperty("grid", context.grid())
        .writeNumberProperty("slots", context.slots());
  }

  /** Each value is stored as its JSON. */
  void memory(Memory memory) {
    for (String key : memory.keys("")) {
      json.writeName(key).writeRawValue(memory.getText(key, "null"));
    }
  }

  void usage(RecentUsage usage) {
    for (String grid : usage.grids()) {
      json.writeObjectPropertyStart(grid);
      usage.users(grid).forEach(user -> json.writeNumberProperty(user, usage.of(grid, user)));
      json.writeEndObject();
    }
  }

  void balance(PeerBalance balance) {
    json.writeStringProperty("peer", balance.peer())
        .writeNumberProperty("lent_slot_ms", balance.lentSlotMs())
        .writeNumberProperty("borrowed_slot_ms", balance.borrowedSlotMs());
  }

  void waiting(WaitingWork work) {
    json.writeStringProperty("id", work.id())
        .writeStringProperty("user", work.user())
        .writeStringProperty("grid", work.grid())
        .writeStringProperty("via", work.via())
        .writeNumberProperty("slots", work.slots());
    time("estimate_ms", work.estimateMs());
    time("submit_ms", work.submitMs());
  }

  void work(Work work) {
    waiting(work);
    json.writeStringProperty("lender", work.lender())
        .writeStringProperty("site", work.site())
        .writeBooleanProperty("local", work.local());
    time("promised_ms", work.promisedMs());
    time("start_ms", work.startMs());
  }

  void job(LocalScheduler.Job job) {
    json.writeStringProperty("id", job.id())
        .writeStringProperty("user", job.user())
        .writeNumberProperty("slots", job.slots());
    time("estimate_ms", job.estimateMs());
    time("submit_ms", job.submitMs());
    time("reserved_ms", job.reservedMs());
    resources(job.resources());
    if (!job.batch().equals(BatchFacts.getDefaultInstance())) {
      object("batch", job.batch(), CallWriter::batch);
    }
  }

  private void batch(BatchFacts batch) {
    texts("partitions", batch.getPartitionsList());
    json.writeStringProperty("account", batch.getAccount())
        .writeStringProperty("qos", batch.getQos());
  }

  /** Most work asks only for slots, and a long queue would carry these fields for nothing. */
  private void resources(JobResources wanted) {
    if (!wanted.equals(JobResources.getDefaultInstance())) {
      object("resources", wanted, CallWriter::resourceFields);
    }
  }

  private void resourceFields(JobResources wanted) {
    json.writeNumberProperty("nodes", wanted.getNodes())
        .writeNumberProperty("memory_per_node_bytes", wanted.getMemoryPerNodeBytes())
        .writeNumberProperty("memory_per_core_bytes", wanted.getMemoryPerCoreBytes())
        .writeNumberProperty("gpus_per_node", wanted.getGpusPerNode())
        .writeBooleanProperty("exclusive", wanted.getExclusive());
    texts("features", wanted.getFeaturesList());
    json.writeNumberProperty("total_gpus", wanted.getTotalGpus())
        .writeNumberProperty("total_memory_bytes", wanted.getTotalMemoryBytes())
        .writeBooleanProperty("all_memory", wanted.getAllMemory());
    objects("parts", wanted.getPartsList(), CallWriter::part);
  }

  private void part(GroupPart part) {
    json.writeNumberProperty("slots", part.getSlots());
    resources(part.getResources());
  }

  /** Pairs of a time and the slots from then on. */
  void steps(String name, Availability slots, long fromMs) {
    json.writeArrayPropertyStart(name);
    for (long atMs = fromMs; atMs != Times.NEVER; atMs = slots.nextChange(atMs)) {
      json.writeStartArray().writeNumber(atMs).writeNumber(slots.at(atMs)).writeEndArray();
    }
    json.writeEndArray();
  }

  void choice(Choice choice) {
    time("soon_ms", choice.soonMs());
    time("noise_ms", choice.noiseMs());
    object("demand", choice.demand(), CallWriter::demand);
  }

  private void demand(Demand demand) {
    json.writeStringProperty("id", demand.getJobId())
        .writeStringProperty("user", demand.getUser())
        .writeStringProperty("grid", demand.getHolder())
        .writeNumberProperty("slots", demand.getSlots())
        .writeNumberProperty("min_slots", demand.getMinSlots())
        .writeStringProperty("placement", ChoiceKind.word(demand.getPlacement()))
        .writeNumberProperty("image_bytes", demand.getImageBytes());
    time("duration_ms", demand.getDurationMs());
    time("not_before_ms", demand.getNotBeforeMs());
    time("not_after_ms", demand.getNotAfterMs());
    time("deadline_ms", demand.getDeadlineMs());
    resources(demand.getNeeds().getResources());
    json.writePOJOProperty("max_price", demand.hasMaxPrice() ? demand.getMaxPrice() : null);
    json.writePOJOProperty("budget", demand.hasBudget() ? demand.getBudget() : null);
  }

  void candidate(Candidate candidate) {
    json.writeStringProperty("site", candidate.site())
        .writeStringProperty("lender", candidate.lender())
        .writeNumberProperty("hops", candidate.hops());
    time("start_ms", candidate.startMs());
    json.writeNumberProperty("slots", candidate.slots())
        .writeNumberProperty("free_slots", candidate.freeSlots())
        .writeNumberProperty("capacity", candidate.capacity())
        .writeNumberProperty("speed", candidate.speed())
        .writeNumberProperty("price", candidate.price())
        .writeNumberProperty("rank", candidate.rank());
  }
}
