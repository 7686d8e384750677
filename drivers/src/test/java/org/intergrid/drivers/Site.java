package org.intergrid.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;
import static org.intergrid.testing.Await.until;

import com.google.protobuf.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.drivers.lease.DriverContext;
import org.intergrid.protocol.wire.CollectOutput;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.OutputCollected;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.protocol.wire.StopMachines;

/** Stands where a site would: sends a driver messages, and waits for its answers. */
final class Site implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  final FolderFileStore files;
  private final Path root;
  private final PolicySpec spec;
  private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
  private Driver driver;

  Site(Path root, String kind, Map<String, String> parameters) {
    this.root = root;
    files = new FolderFileStore(root.resolve("files"));
    spec = PolicySpec.newBuilder().setName(kind).putAllParameters(parameters).build();
    open();
  }

  /** An awkward name, to catch any path that is not quoted. */
  Path folder() {
    return root.resolve("the site's $data, 1%2Fa");
  }

  void open() {
    answers.clear();
    driver =
        Drivers.open(spec, new DriverContext("g/s", folder(), root, files, () -> 0, answers::add));
  }

  void goDown() {
    driver.close();
  }

  void restart() {
    goDown();
    open();
  }

  void send(Message message) {
    driver.accept(message);
  }

  static StartMachines.Builder lease(String id) {
    return StartMachines.newBuilder().setId(id).setJobId("job").setSlots(1).setEndMs(3_600_000);
  }

  static Service.Builder job(String... command) {
    return Service.newBuilder().setName("job").setAwaited(true).addAllCommand(List.of(command));
  }

  MachinesStarted start(String id) throws InterruptedException {
    send(lease(id).build());
    return expect(MachinesStarted.class);
  }

  void deploy(String id, Service.Builder... services) {
    DeployServices.Builder order = DeployServices.newBuilder().setId(id);
    List.of(services).forEach(order::addServices);
    send(order.build());
  }

  ServiceExited run(String id, Service.Builder job) throws InterruptedException {
    start(id);
    deploy(id, job);
    return expect(ServiceExited.class);
  }

  void stop(String id) {
    send(StopMachines.newBuilder().setId(id).build());
  }

  /** The next answer of a type. A failure that is not expected fails the test. */
  <M extends Message> M expect(Class<M> type) throws InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (Instant.now().isBefore(deadline)) {
      Message answer = answers.poll(1, TimeUnit.SECONDS);
      if (type.isInstance(answer)) {
        return type.cast(answer);
      } else if (answer instanceof MachinesFailed failed) {
        fail("expected %s, but: %s", type.getSimpleName(), failed.getReason());
      }
    }
    return fail("no " + type.getSimpleName());
  }

  String failure() throws InterruptedException {
    return expect(MachinesFailed.class).getReason();
  }

  SandboxFile input(String name, String text) throws IOException {
    var stored = files.put(new ByteArrayInputStream(text.getBytes(UTF_8)), Long.MAX_VALUE);
    return SandboxFile.newBuilder()
        .setName(name)
        .setDigest(stored.digest())
        .setSizeBytes(stored.sizeBytes())
        .build();
  }

  /** Ends a lease as a site does when its job has not exited. */
  SandboxOutput collect(String id) throws InterruptedException {
    send(CollectOutput.newBuilder().setId(id).build());
    // A driver may repeat an earlier failure at any time, and a site ignores that.
    while (true) {
      Message answer = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (answer == null) {
        return fail("no output");
      } else if (answer instanceof OutputCollected collected && !collected.getPending()) {
        return collected.getOutput();
      }
    }
  }

  Map<String, String> output(ServiceExited exit) throws IOException {
    return output(exit.getOutput());
  }

  Map<String, String> output(SandboxOutput output) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (SandboxFile file : output.getFilesList()) {
      try (InputStream in = files.open(file.getDigest())) {
        texts.put(file.getName(), new String(in.readAllBytes(), UTF_8));
      }
    }
    return texts;
  }

  List<Path> leaseFolders() throws IOException {
    return Disk.list(folder().resolve("leases"));
  }

  /** Leaves nothing running. */
  @Override
  public void close() throws Exception {
    restart();
    send(KeepMachines.getDefaultInstance());
    until("every lease is removed", () -> leaseFolders().isEmpty());
    driver.close();
  }
}
