package org.intergrid.drivers.lease;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.wire.SlotType;

/**
 * What a driver gets from its host.
 *
 * @param site "grid/site"
 * @param folder this driver's own, for all its state
 * @param base where relative paths in the driver's parameters start
 * @param nowMs the clock that leases end by
 * @param answers takes messages for the site, on any thread, and must not block
 * @param clusterPorts says which TCP ports are those of the deployment's nodes, on any thread
 * @param slotType gives the site's present type, on any thread, and must not block
 */
public record DriverContext(
    String site,
    Path folder,
    Path base,
    FileStore files,
    LongSupplier nowMs,
    Consumer<Message> answers,
    IntPredicate clusterPorts,
    Supplier<SlotType> slotType) {
  /** For a host that is no node of a cluster, and a site that has no slot type. */
  public DriverContext(
      String site,
      Path folder,
      Path base,
      FileStore files,
      LongSupplier nowMs,
      Consumer<Message> answers) {
    this(site, folder, base, files, nowMs, answers, port -> false, SlotType::getDefaultInstance);
  }
}
