package org.intergrid.drivers.lease;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.StartMachines;

/** A driver's folder: its leases, and a tombstone for each that has ended. One driver holds it. */
final class LeaseStore implements Closeable {
  // A tombstone must outlast any message that could still start its lease.
  private static final long TOMBSTONE_MS = Times.DAY;
  private static final long LOCK_WAIT_MS = 10 * Times.SECOND;

  // Closing any channel to a file drops the process's lock on it, so a second must not be opened.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path root;
  private final Path leases;
  private final Path ended;
  private final Path trash;
  private final FileChannel lock;

  LeaseStore(Path folder) throws IOException {
    root = Files.createDirectories(folder).toRealPath();
    leases = Files.createDirectories(root.resolve("leases"));
    ended = Files.createDirectories(root.resolve("ended"));
    trash = Files.createDirectories(root.resolve("trash"));
    if (!HELD.add(root)) {
      throw inUse(root);
    }
    try {
      lock = lock(root);
    } catch (IOException e) {
      HELD.remove(root);
      throw e;
    }
  }

  private static FileChannel lock(Path root) throws IOException {
    FileChannel channel =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    long sinceNs = System.nanoTime();
    while (channel.tryLock() == null) {
      if (DrivenLease.elapsedMs(sinceNs) > LOCK_WAIT_MS) {
        channel.close();
        throw inUse(root);
      }
      Commands.pause();
    }
    return channel;
  }

  private static IOException inUse(Path root) {
    return new IOException("another driver is using " + root);
  }

  /** The leases that an earlier driver left. */
  List<LeaseFolder> found() throws IOException {
    List<LeaseFolder> found = new ArrayList<>();
    for (Path path : Disk.list(leases)) {
      Optional<StartMachines> request = LeaseFolder.kept(path, StartMachines.class);
      if (request.isPresent()) {
        found.add(new LeaseFolder(path, request.get()));
      } else {
        // The request is stored before anything starts, so nothing can be running here.
        Disk.deleteTree(path);
      }
    }
    return found;
  }

  LeaseFolder create(StartMachines request) throws IOException {
    Path path = Files.createDirectories(leases.resolve(fileName(request.getId())));
    LeaseFolder folder = new LeaseFolder(path, request);
    folder.keep(request);
    return folder;
  }

  /** Rules out any later start under this id. */
  void end(String id) throws IOException {
    if (!hasEnded(id)) {
      Disk.write(ended.resolve(fileName(id)), id);
    }
  }

  boolean hasEnded(String id) {
    return Files.exists(ended.resolve(fileName(id)));
  }

  /** Moves it aside first, so that a crash cannot leave half a lease to be adopted. */
  void delete(LeaseFolder folder) throws IOException {
    Path aside = trash.resolve(UUID.randomUUID().toString());
    Files.move(folder.path(), aside, StandardCopyOption.ATOMIC_MOVE);
    try {
      Disk.deleteTree(aside);
    } catch (IOException stillInUse) {
      // The next sweep tries again, and reports it.
    }
  }

  /** Deletes old tombstones, and what could not be deleted before. */
  void sweep() throws IOException {
    for (Path tombstone : Disk.list(ended)) {
      if (Disk.isOlderThan(tombstone, System.currentTimeMillis() - TOMBSTONE_MS)
          && !Files.exists(leases.resolve(tombstone.getFileName()))) {
        Files.deleteIfExists(tombstone);
      }
    }
    for (Path left : Disk.list(trash)) {
      Disk.deleteTree(left);
    }
  }

  /** An id is hashed, because it holds slashes and names that users chose. */
  private static String fileName(String id) {
    return HexFormat.of().formatHex(DigestUtils.sha256(id.getBytes(UTF_8)), 0, 12);
  }

  @Override
  public void close() throws IOException {
    if (lock.isOpen()) {
      lock.close();
      HELD.remove(root);
    }
  }
}
