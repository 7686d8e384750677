package org.intergrid.drivers.lease;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.intergrid.drivers.files.FileStore;

/**
 * What a driver gets from its host.
 *
 * @param site "grid/site"
 * @param folder this driver's own, for all its state
 * @param base where relative paths in the driver's parameters start
 * @param nowMs the clock that leases end by
 * @param answers takes messages for the site, on any thread, and must not block
 */
public record DriverContext(
    String site,
    Path folder,
    Path base,
    FileStore files,
    LongSupplier nowMs,
    Consumer<Message> answers) {}
