package org.intergrid.server.jobs;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.broker.language.Locations;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.broker.wire.Creation;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.broker.wire.StagedFile;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.rules.SandboxNames;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.http.Problem;
import org.intergrid.text.Wildcards;
import tools.jackson.databind.JsonNode;

/** Puts one submission's inputs into the file store, within its quotas. */
final class InputSandbox {
  private static final int MOST_ORDER_BYTES = 200_000;

  private final JobFile file;
  private final FileStore store;
  private final AllowedHosts hosts;
  private final String limit;
  private final Map<String, List<JsonNode>> uploads = new HashMap<>();

  /** By location, each named by its path below that. Jobs that share an input store it once. */
  private final Map<String, List<SandboxFile>> stored = new HashMap<>();

  /** By the digests of their two parts. */
  private final Map<List<String>, SandboxFile> joined = new HashMap<>();

  private long leftBytes;

  InputSandbox(JobFile file, BrokerConfig config, long storedBytes, FileStore store) {
    this.file = file;
    this.store = store;
    hosts = new AllowedHosts(config.getAllowedHostsList());
    leftBytes = Math.min(config.getInputQuotaBytes(), config.getUserQuotaBytes() - storedBytes);
    limit =
        leftBytes == config.getInputQuotaBytes()
            ? "the input passes the broker's input-quota of " + leftBytes + " bytes"
            : "your sandboxes would pass the broker's user-quota of %d bytes"
                .formatted(config.getUserQuotaBytes());
    for (JsonNode upload : file.body().path("files")) {
      uploads
          .computeIfAbsent(upload.path("location").asString(), k -> new ArrayList<>())
          .add(upload);
    }
  }

  /** Gives each order its files. Every job is checked before any host is contacted. */
  void fill(List<JobOrder.Builder> orders) throws IOException {
    try {
      orders.forEach(order -> check(order.getDescription()));
      for (JobOrder.Builder order : orders) {
        fill(order);
      }
    } catch (FileStore.TooLarge e) {
      throw Brokers.problem(BrokerError.QUOTA_EXCEEDED, limit);
    } catch (BadInput | IllegalArgumentException e) {
      throw Problem.badRequest(file.name() + ": " + e.getMessage());
    }
  }

  private void check(JobDescription job) {
    if (!job.getWorkingDirectory().isEmpty() && !job.getWorkingDirectory().matches("\\./?")) {
      SandboxNames.check(job.getWorkingDirectory());
    }
    for (StagedFile input : job.getInputsList()) {
      if (!Locations.scheme(input.getLocation()).isEmpty()) {
        hosts.permit(input.getLocation());
      } else if (Locations.isUploaded(input) && !uploads.containsKey(input.getLocation())) {
        throw new BadInput("the input '" + input.getLocation() + "' was not sent in 'files'");
      }
    }
    job.getOutputsList().stream()
        .filter(output -> !output.getLocation().isEmpty())
        .forEach(output -> hosts.permit(output.getLocation()));
  }

  private void fill(JobOrder.Builder order) throws IOException {
    TreeMap<String, SandboxFile> byName = new TreeMap<>();
    boolean produced = false;
    for (StagedFile.Builder input : order.getDescriptionBuilder().getInputsBuilderList()) {
      produced |= !input.getProducer().isEmpty();
      boolean pattern = Wildcards.isPattern(input.getName());
      for (SandboxFile part : parts(input)) {
        String below = part.getName();
        String name =
            SandboxNames.check(pattern && !below.isEmpty() ? below : input.getName() + "/" + below);
        SandboxFile earlier = byName.get(name);
        SandboxFile named = part.toBuilder().setName(name).build();
        byName.put(name, earlier == null ? named : restaged(earlier, named, input));
      }
      input.clearContent();
    }
    for (String name : byName.keySet()) {
      if (!byName.subMap(name + "/", name + "0").isEmpty()) {
        throw new BadInput("'" + name + "' names both an input and a folder of inputs");
      }
    }
    String stdin = order.getDescription().getStdin();
    if (!stdin.isEmpty() && !produced && !byName.containsKey(stdin)) {
      throw new BadInput("the standard input '" + stdin + "' is not in the input sandbox; add it");
    }
    if (order.addAllInputs(byName.values()).build().getSerializedSize() > MOST_ORDER_BYTES) {
      throw new BadInput("a job and the list of its files pass 200 kB; pack them in an archive");
    }
  }

  /** Two inputs have one name. Only JSDL can say what that is to mean. */
  private SandboxFile restaged(SandboxFile earlier, SandboxFile later, StagedFile.Builder input)
      throws IOException {
    if (!input.hasCreation()) {
      throw new BadInput("two inputs are named '" + later.getName() + "'; rename one");
    } else if (input.getCreation() != Creation.APPEND) {
      return input.getCreation() == Creation.OVERWRITE ? later : earlier;
    }
    List<String> digests = List.of(earlier.getDigest(), later.getDigest());
    SandboxFile whole = joined.get(digests);
    if (whole == null) {
      try (InputStream both =
          new SequenceInputStream(store.open(earlier.getDigest()), store.open(later.getDigest()))) {
        whole = counted(store.put(both, leftBytes)).build();
      }
      joined.put(digests, whole);
    }
    return earlier.toBuilder()
        .setDigest(whole.getDigest())
        .setSizeBytes(whole.getSizeBytes())
        .build();
  }

  private List<SandboxFile> parts(StagedFile.Builder input) throws IOException {
    if (input.hasContent()) {
      return List.of(counted(store.put(input.getContent().newInput(), leftBytes)).build());
    } else if (!input.getProducer().isEmpty()) {
      return List.of();
    }
    List<SandboxFile> parts = stored.get(input.getLocation());
    if (parts == null) {
      parts = new ArrayList<>();
      if (!Locations.scheme(input.getLocation()).isEmpty()) {
        parts.add(fetched(input.getLocation()));
      } else {
        for (JsonNode upload : uploads.getOrDefault(input.getLocation(), List.of())) {
          parts.add(uploaded(upload));
        }
      }
      stored.put(input.getLocation(), parts);
    }
    return parts;
  }

  private SandboxFile fetched(String url) throws IOException {
    try {
      return counted(hosts.fetch(url, store, leftBytes)).build();
    } catch (FileStore.TooLarge e) {
      throw e;
    } catch (IOException e) {
      throw new BadInput("'" + url + "' could not be fetched: " + AllowedHosts.causeOf(e));
    }
  }

  private SandboxFile uploaded(JsonNode upload) throws IOException {
    String base64 = upload.path("content").asString().replace("\n", "").replace("\r", "");
    byte[] content =
        Problem.reading("content is not base64", () -> Base64.getDecoder().decode(base64));
    return counted(store.put(new ByteArrayInputStream(content), leftBytes))
        .setName(upload.path("name").asString(""))
        .setExecutable(upload.path("executable").asBoolean(false))
        .build();
  }

  private SandboxFile.Builder counted(FileStore.Stored put) {
    leftBytes -= put.sizeBytes();
    return SandboxFile.newBuilder().setDigest(put.digest()).setSizeBytes(put.sizeBytes());
  }
}
