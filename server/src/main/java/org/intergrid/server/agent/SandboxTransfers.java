package org.intergrid.server.agent;

import com.google.protobuf.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.relay.DriverMessages;

/**
 * Moves sandbox files between the deployment and the agent's own store, in pieces. The driver uses
 * only that store, so a network that fails delays a lease, and never fails it.
 */
final class SandboxTransfers {
  /** A driver stores an output before any answer names it. */
  private static final Duration GRACE = Duration.ofHours(1);

  private final DeploymentLink link;
  private final FolderFileStore store;

  /** The digests that each lease has named. */
  private final Map<String, Set<String>> claims = new HashMap<>();

  SandboxTransfers(DeploymentLink link, FolderFileStore store) {
    this.link = link;
    this.store = store;
  }

  /** Keeps a message's files for as long as the site has its lease. */
  synchronized void claim(Message message) {
    for (SandboxFile file : DriverMessages.filesIn(message)) {
      claims
          .computeIfAbsent(DriverMessages.leaseOf(message), unused -> new HashSet<>())
          .add(file.getDigest());
    }
  }

  synchronized void releaseAllBut(KeepMachines keep) {

    claims.keySet().retainAll(DriverMessages.leasesIn(keep));
  }

  /** Deletes the old files that no lease claims. */
  synchronized void prune() throws IOException {
    Set<String> claimed = new HashSet<>();
    claims.values().forEach(claimed::addAll);
    store.prune(claimed, Instant.now().minus(GRACE));
  }

  /**
   * Stores an input, unless it is here. It waits out any failure of the network. Contents that are
   * not as named go under their own digest, where the driver does not find them.
   */
  void download(SandboxFile input) throws IOException {
    if (store.size(input.getDigest()).isEmpty()) {
      store.put(new RemoteInput(input), input.getSizeBytes());
    }
  }

  private final class RemoteInput extends InputStream {
    private final SandboxFile file;
    private InputStream piece = InputStream.nullInputStream();
    private long offset;

    RemoteInput(SandboxFile file) {
      this.file = file;
    }

    @Override
    public int read() throws IOException {
      return current().read();
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      return current().read(into, at, length);
    }

    private InputStream current() throws IOException {
      while (piece.available() == 0 && offset < file.getSizeBytes()) {
        try {
          byte[] next = link.download(file.getDigest(), offset);
          offset += next.length;
          piece = new ByteArrayInputStream(next);
          break;
        } catch (CouldNotFinish | ApiClient.Refused e) {
          if (DeploymentLink.isFinal(e) || !DeploymentLink.pause()) {
            throw new IOException(e.getMessage(), e);
          }
        }
      }
      return piece;
    }
  }

  /**
   * Sends the outputs that an answer names and that the node lacks.
   *
   * @return the answer, less the files that cannot be sent. Its exit code must get through anyway.
   */
  Message upload(Message answer, Set<String> missing) {
    Message rest = answer;
    Set<String> left = new HashSet<>(missing);
    for (SandboxFile output : DriverMessages.filesIn(answer)) {
      try {
        if (left.remove(output.getDigest())) {
          upload(DriverMessages.leaseOf(answer), output);
        }
      } catch (ClosedByInterruptException e) {
        throw new CouldNotFinish("the agent is stopping", e);
      } catch (IOException e) {
        rest = DriverMessages.without(rest, output.getDigest(), "the agent cannot read it");
      } catch (ApiClient.Refused e) {
        if (!DeploymentLink.isFinal(e) || e.status() == 401) {
          throw e;
        }
        rest = DriverMessages.without(rest, output.getDigest(), String.valueOf(e.getMessage()));
      }
    }
    return rest;
  }

  private void upload(String lease, SandboxFile output) throws IOException {
    try (FileChannel file = FileChannel.open(store.path(output.getDigest()))) {
      if (file.size() != output.getSizeBytes()) {
        throw new IOException("the stored file has been changed");
      }
      long offset = 0;
      do {
        byte[] piece =
            Channels.newInputStream(file.position(offset)).readNBytes(DriverMessages.CHUNK_BYTES);
        offset = link.upload(lease, output, offset, piece);
      } while (offset < output.getSizeBytes());
    }
  }
}
