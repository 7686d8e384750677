package org.intergrid.sim.workload.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;

/**
 * Each row's resources and batch facts. Most jobs ask what a recent one did, and share its copy.
 */
final class RequestStore {
  private static final int REMEMBERED = 1024;
  private static final int REMEMBERED_BYTES = 512;

  private final Labels labels;
  private final SparseColumn codes;
  private final Map<String, Long> recent = new HashMap<>();

  RequestStore(Arena arena, Labels labels) {
    this.labels = labels;
    codes = new SparseColumn(arena);
  }

  void add(long row, JobResources resources, BatchFacts batch) {
    if (resources.getSerializedSize() + batch.getSerializedSize() == 0) {
      return;
    }
    String packed =
        LocalJob.newBuilder()
            .setResources(resources)
            .setBatch(batch)
            .build()
            .toByteString()
            .toString(ISO_8859_1);
    if (recent.size() == REMEMBERED) {
      recent.clear();
    }
    codes.add(
        row,
        packed.length() > REMEMBERED_BYTES
            ? labels.encode(packed)
            : recent.computeIfAbsent(packed, labels::encode));
  }

  /** A job of which only the resources and the batch facts are set. */
  LocalJob get(long row) {
    long code = codes.get(row);
    try {
      return code == 0
          ? LocalJob.getDefaultInstance()
          : LocalJob.parseFrom(labels.decode(code).getBytes(ISO_8859_1));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalStateException("the table of jobs is damaged", e);
    }
  }
}
