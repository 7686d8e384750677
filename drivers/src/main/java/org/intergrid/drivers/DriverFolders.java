package org.intergrid.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Message;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.drivers.lease.DriverContext;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SlotType;

/**
 * The drivers' part of a data folder, a server's or an agent's. Each site's folder notes which
 * driver used it, because only that kind can stop the machines that it started.
 */
public final class DriverFolders {
  private static final String SPEC = "driver.spec";
  private static final String BASE = "driver.base";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Path root;
  private final FileStore files;
  private final IntPredicate clusterPorts;

  /** For a host that is no node of a cluster. */
  public DriverFolders(Path data, FileStore files) {
    this(data, files, port -> false);
  }

  public DriverFolders(Path data, FileStore files, IntPredicate clusterPorts) {
    this.clusterPorts = clusterPorts;
    root = data.resolve("drivers");
    this.files = files;
  }

  private Path folder(String site) {
    return root.resolve(URLEncoder.encode(site, UTF_8));
  }

  /** The sites that have had a driver here. */
  public List<String> sites() throws IOException {
    return Disk.list(root).stream()
        .filter(folder -> Files.exists(folder.resolve(SPEC)))
        .map(folder -> URLDecoder.decode(folder.getFileName().toString(), UTF_8))
        .toList();
  }

  /**
   * Starts a site's driver. It adopts the leases of an earlier driver of its kind, and those of
   * another kind are stopped first.
   *
   * @param base where relative paths in the driver's parameters start
   */
  public Driver open(
      String site,
      PolicySpec spec,
      Path base,
      LongSupplier nowMs,
      Supplier<SlotType> slotType,
      Consumer<Message> answers)
      throws IOException {
    retireUnless(site, spec.getName());
    Path folder = Files.createDirectories(folder(site));
    Disk.write(folder.resolve(BASE), base.toAbsolutePath().toString());
    Disk.write(folder.resolve(SPEC), spec.toByteArray());
    return Drivers.open(
        spec, new DriverContext(site, folder, base, files, nowMs, answers, clusterPorts, slotType));
  }

  /** Stops a site's machines and deletes their files, unless a driver of this name started them. */
  public void retireUnless(String site, String driver) throws IOException {
    Path folder = folder(site);
    if (!Files.exists(folder.resolve(SPEC)) || !hasLeases(folder)) {
      return;
    }
    PolicySpec former = PolicySpec.parseFrom(Files.readAllBytes(folder.resolve(SPEC)));
    if (former.getName().equals(driver)) {
      return;
    }
    Path base = Path.of(Files.readString(folder.resolve(BASE)));
    DriverContext context =
        new DriverContext(site, folder, base, files, System::currentTimeMillis, unheard -> {});
    try (Driver retiring = Drivers.open(former, context)) {
      retiring.accept(KeepMachines.getDefaultInstance());
      long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
      while (hasLeases(folder)) {
        if (System.nanoTime() - deadlineNs > 0) {
          throw new IOException(
              "the former %s driver of %s cannot stop the leases in %s"
                  .formatted(former.getName(), site, folder));
        }
        Commands.pause();
      }
    }
  }

  /** Stops a site's machines and deletes their files. Its driver must be closed. */
  public void retire(String site) throws IOException {
    retireUnless(site, DriverPolicy.DEFAULT);
  }

  private static boolean hasLeases(Path folder) throws IOException {
    return !Disk.list(folder.resolve("leases")).isEmpty();
  }
}
