package org.intergrid.drivers.network;

import static java.lang.System.Logger.Level.DEBUG;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocket;
import org.intergrid.protocol.wire.GuestLink;
import org.intergrid.protocol.wire.NetworkPart;
import org.jspecify.annotations.Nullable;

/**
 * Carries frames between one part of a DVE and the others. A link serves both ways, so it is enough
 * that one of two parts can be dialled. Two without a link use a third that has links to both.
 *
 * <p>A link carries envelopes: two bytes with the number of the part that a frame is for, and the
 * frame. A greeting has a number that no part has, and then those of its sender's neighbours.
 */
final class PartLinks {
  private static final System.Logger LOG = System.getLogger(PartLinks.class.getName());
  private static final char GREETING = 0xffff;
  private static final int CONNECT_MS = 5000;
  private static final int SILENCE_MS = 15_000;

  /**
   * A part dials so many of those with an address, and as many on its own host. All choose the same
   * ones, so any two have a neighbour in common, and a large DVE has few links for each part.
   */
  private static final int HUBS = 4;

  private final int own;
  private final Consumer<byte[]> receiver;
  private final LinkKey key;
  private final LinkListener listener;
  private final GuestLink link;
  private volatile Map<Integer, LinkedPart> parts = Map.of();
  private volatile List<LinkedPart> hubs = List.of();

  /** The receiver gets the frames for this part, on any thread. */
  PartLinks(Path folder, int own, SwitchSettings settings, Consumer<byte[]> receiver)
      throws IOException {
    this.own = own;
    this.receiver = receiver;
    key = new LinkKey(folder, digest -> partWith(digest) != null);
    listener = new LinkListener(folder, settings.bound(), this::answer);
    link =
        GuestLink.newBuilder()
            .setHost(settings.address().advertised())
            .setPort(listener.port())
            .setLocal(settings.address().given().isEmpty())
            .setCertificateDigest(key.digest())
            .build();
  }

  GuestLink link() {
    return link;
  }

  /** Cuts off the parts that have left, and takes in the new. */
  synchronized void update(Roster roster) {
    Map<Integer, LinkedPart> next = new TreeMap<>();
    List<LinkedPart> near = new ArrayList<>();
    List<LinkedPart> open = new ArrayList<>();
    for (NetworkPart part : roster.otherGuestParts()) {
      GuestLink theirs = part.getMachines(0).getLink();
      LinkedPart known = parts.get(part.getFirstMachine());
      LinkedPart linked =
          known != null && known.link.equals(theirs)
              ? known
              : new LinkedPart(part.getFirstMachine(), theirs);
      next.put(linked.number, linked);
      // The roster may be a peer's, and must not make this host call anything but a link's port.
      if (PortRange.contains(theirs.getPort()) && HostAddress.isHost(theirs.getHost())) {
        if (roster.sharesHost(part)) {
          near.add(linked);
        }
        if (!theirs.getLocal()) {
          open.add(linked);
        }
      }
    }
    parts.values().stream().filter(old -> !next.containsValue(old)).forEach(LinkedPart::drop);
    parts = next;
    hubs = Stream.concat(near.stream().limit(HUBS), open.stream().limit(HUBS)).distinct().toList();
  }

  /** Makes the links that are missing. */
  void connect() {
    listener.listen();
    for (LinkedPart hub : hubs) {
      if (hub.beginDial()) {
        FramePipe.inBackground(() -> dial(hub));
      }
    }
  }

  private void dial(LinkedPart part) {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(part.link.getHost(), part.link.getPort()), CONNECT_MS);
      serve(socket, true);
    } catch (IOException e) {
      LOG.log(DEBUG, "no link to {0}: {1}", part.link.getHost(), e);
    } finally {
      part.endDial();
    }
  }

  private void answer(Socket socket) {
    try (socket) {
      if (!parts.isEmpty()) {
        serve(socket, false);
      }
    } catch (IOException e) {
      LOG.log(DEBUG, "no link from {0}: {1}", socket.getInetAddress(), e);
    }
  }

  /** Returns when the connection has ended. */
  private void serve(Socket socket, boolean dialled) throws IOException {
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(SILENCE_MS);
    SSLSocket secure = key.secure(socket, dialled);
    // A resumed session is not shown to the trust manager, so the roster is asked here too.
    LinkedPart part = partWith(LinkKey.peerDigest(secure));
    if (part == null) {
      return;
    }
    listener.recognise(socket);
    // The plain socket is the one to close, because closing the other waits for a stuck write.
    FramePipe pipe = new FramePipe(secure.getInputStream(), secure.getOutputStream(), socket);
    pipe.send(greeting());
    try {
      pipe.run(envelope -> take(part, pipe, envelope));
    } finally {
      part.detach(pipe);
    }
  }

  private @Nullable LinkedPart partWith(String digest) {
    return parts.values().stream()
        .filter(part -> part.link.getCertificateDigest().equals(digest))
        .findFirst()
        .orElse(null);
  }

  private void take(LinkedPart from, FramePipe pipe, byte[] envelope) {
    ByteBuffer in = ByteBuffer.wrap(envelope);
    // In TLS 1.3 only the other side's first words show that it has accepted this one.
    if (envelope.length < 2 || !from.attach(pipe)) {
      return;
    }
    int to = in.getChar();
    if (to == GREETING) {
      from.neighbours = in.asCharBuffer().chars().boxed().collect(Collectors.toSet());
    } else if (to == own) {
      receiver.accept(Arrays.copyOfRange(envelope, 2, envelope.length));
    } else {
      // It is passed on only over a direct link, so it cannot go round in a loop.
      LinkedPart next = parts.get(to);
      if (next != null) {
        next.send(envelope);
      }
    }
  }

  /** Shows each neighbour that its link is alive, and whom it can reach through this part. */
  void greet() {
    byte[] greeting = greeting();
    parts.values().forEach(part -> part.greet(greeting));
  }

  private byte[] greeting() {
    List<LinkedPart> linked = parts.values().stream().filter(LinkedPart::isLinked).toList();
    ByteBuffer greeting = ByteBuffer.allocate(2 + 2 * linked.size()).putChar(GREETING);
    linked.forEach(part -> greeting.putChar((char) part.number));
    return greeting.array();
  }

  void send(int to, byte[] frame) {
    LinkedPart next = route(to);
    if (next != null) {
      next.send(ByteBuffer.allocate(2 + frame.length).putChar((char) to).put(frame).array());
    }
  }

  void sendToAll(byte[] frame) {
    parts.keySet().forEach(to -> send(to, frame));
  }

  /** The neighbour to hand a part's frames to. One on this host is tried before one far away. */
  private @Nullable LinkedPart route(int to) {
    LinkedPart target = parts.get(to);
    if (target == null || target.isLinked()) {
      return target;
    }
    return Stream.concat(hubs.stream(), parts.values().stream())
        .filter(relay -> relay.isLinked() && relay.neighbours.contains(to))
        .findFirst()
        .orElse(null);
  }

  /** The numbers of the parts that there is no way to now. */
  List<Integer> unlinked() {
    return parts.keySet().stream().filter(to -> route(to) == null).toList();
  }

  synchronized void close() {
    listener.close();
    parts.values().forEach(LinkedPart::drop);
    parts = Map.of();
    hubs = List.of();
  }
}
