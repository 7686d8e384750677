package org.intergrid.drivers.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.testing.Await.until;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.GuestLink;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.NetworkPart;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Switches with stand-ins for QEMU. Their hosts differ only by id: all is on the loopback. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class LeaseSwitchTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final HostAddress OPEN = new HostAddress("127.0.0.1", "");
  private static final long BROADCAST = 0xffff_ffff_ffffL;

  @TempDir Path root;
  private final List<TestPart> parts = new ArrayList<>();

  /** A lease of one guest. */
  private final class TestPart {
    final int number;
    final String host;
    final HostAddress address;
    final Path folder = Files.createDirectory(root.resolve("" + parts.size()));
    final ServerSocketChannel qemu = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    final List<String> heard = new CopyOnWriteArrayList<>();
    volatile SocketChannel cable;
    LeaseSwitch lease;

    TestPart(int number, String host, HostAddress address) throws IOException {
      this.number = number;
      this.host = host;
      this.address = address;
      qemu.bind(UnixDomainSocketAddress.of(folder.resolve("dve")));
      FramePipe.inBackground(this::listen);
      open();
      parts.add(this);
    }

    void open() throws IOException {
      var sockets =
          new GuestSockets(folder.resolve("dve"), folder.resolve("out"), folder.resolve("up"));
      lease =
          new LeaseSwitch(
              folder,
              number,
              new SwitchSettings(address, LOOPBACK, false, port -> false),
              machine -> sockets);
    }

    NetworkPart entry() {
      return NetworkPart.newBuilder()
          .setId(folder.toString())
          .setFirstMachine(number)
          .addMachines(Machine.newBuilder().setHostId(host).setLink(lease.link()))
          .build();
    }

    void learn(NetworkPart... others) {
      lease.update(
          new Roster(entry(), DveNetwork.newBuilder().addAllParts(List.of(others)).build()));
    }

    private void listen() {
      while (qemu.isOpen()) {
        try (SocketChannel accepted = qemu.accept()) {
          cable = accepted;
          while (true) {
            ByteBuffer frame = read(accepted, read(accepted, 4).getInt());
            heard.add(ISO_8859_1.decode(frame.position(14)).toString());
          }
        } catch (IOException unplugged) {
          cable = null;
        }
      }
    }

    void say(long to, String text) throws Exception {
      until("the cable is in", () -> cable != null);
      ByteBuffer frame = ByteBuffer.allocate(18 + text.length()).putInt(14 + text.length());
      Ipv4Packet.putMac(Ipv4Packet.putMac(frame, to), macOf(number)).putChar((char) 0x88b5);
      cable.write(frame.put(text.getBytes(ISO_8859_1)).flip());
    }

    void tell(TestPart other, String text) throws Exception {
      say(macOf(other.number), text);
      until("the other has heard", () -> other.heard.contains(text));
    }
  }

  private static ByteBuffer read(SocketChannel channel, int bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(bytes);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer) < 0) {
        throw new IOException("the switch has gone");
      }
    }
    return buffer.flip();
  }

  private static long macOf(int machine) {
    return AddressPlan.mac(AddressPlan.address(machine));
  }

  private static void join(TestPart... members) throws Exception {
    NetworkPart[] entries =
        List.of(members).stream().map(TestPart::entry).toArray(NetworkPart[]::new);
    List.of(members).forEach(member -> member.learn(entries));
    awaitLinks(members);
  }

  private static void awaitLinks(TestPart... members) throws Exception {
    for (TestPart member : members) {
      until("all are linked", () -> member.cable != null && member.lease.unlinked().isEmpty());
    }
  }

  private static NetworkPart withLink(NetworkPart part, GuestLink.Builder link) {
    NetworkPart.Builder changed = part.toBuilder();
    changed.getMachinesBuilder(0).setLink(link);
    return changed.build();
  }

  @AfterEach
  void close() throws IOException {
    for (TestPart part : parts) {
      part.lease.close();
      part.qemu.close();
    }
  }

  @Test
  void partsWithoutAnAddressReachEachOtherThroughOneThatHasOne() throws Exception {
    TestPart left = new TestPart(0, "a", HostAddress.NONE);
    TestPart middle = new TestPart(1, "b", OPEN);
    TestPart right = new TestPart(2, "c", HostAddress.NONE);
    join(left, middle, right);

    left.tell(right, "across");
    right.tell(left, "back");
    left.say(BROADCAST, "to all");
    left.tell(middle, "last");
    left.tell(right, "last");

    assertThat(left.heard).containsExactly("back");
    assertThat(middle.heard).containsExactly("to all", "last");
    assertThat(right.heard).containsExactly("across", "to all", "last");
  }

  @Test
  void manyPartsOnOneHostAllReachEachOther() throws Exception {
    for (int number = 0; number < 7; number++) {
      new TestPart(number, "a", HostAddress.NONE);
    }
    join(parts.toArray(TestPart[]::new));

    for (TestPart part : parts) {
      part.say(BROADCAST, "from " + part.number);
    }

    for (TestPart part : parts) {
      until("it has heard all", () -> part.heard.size() >= 6);
      assertThat(part.heard)
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, 7)
                  .filter(number -> number != part.number)
                  .mapToObj(number -> "from " + number)
                  .toList());
    }
  }

  @Test
  void aPartOfAnotherDveIsRefusedThoughItKnowsAllThatIsPublic() throws Exception {
    TestPart first = new TestPart(0, "a", OPEN);
    TestPart second = new TestPart(1, "b", OPEN);
    join(first, second);
    GuestLink link = first.lease.link();
    LinkKey stranger = new LinkKey(Files.createDirectory(root.resolve("other")), digest -> true);

    int firstByte;
    try (Socket socket = new Socket(LOOPBACK, link.getPort())) {
      firstByte = stranger.secure(socket, true).getInputStream().read();
    } catch (IOException refused) {
      firstByte = -1;
    }

    assertThat(firstByte).as("a member would be greeted").isEqualTo(-1);
    second.tell(first, "still here");
  }

  @Test
  void nothingCanBeReadOnTheWay() throws Exception {
    TestPart near = new TestPart(0, "a", HostAddress.NONE);
    TestPart far = new TestPart(1, "b", OPEN);
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    try (ServerSocket tap = LinkListener.openAny(LOOPBACK)) {
      far.learn(near.entry());
      near.learn(withLink(far.entry(), far.lease.link().toBuilder().setPort(tap.getLocalPort())));
      try (Socket in = tap.accept();
          Socket out = new Socket(LOOPBACK, far.lease.link().getPort())) {
        FramePipe.inBackground(() -> copy(in, out, seen));
        FramePipe.inBackground(() -> copy(out, in, new ByteArrayOutputStream()));
        awaitLinks(near, far);
        near.tell(far, "a secret ".repeat(500));
      }
    }

    assertThat(seen.toString(ISO_8859_1)).hasSizeGreaterThan(4500).doesNotContain("a secret");
  }

  private static void copy(Socket from, Socket to, ByteArrayOutputStream seen) {
    byte[] buffer = new byte[4096];
    try {
      for (int n; (n = from.getInputStream().read(buffer)) > 0; ) {
        seen.write(buffer, 0, n);
        to.getOutputStream().write(buffer, 0, n);
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  @Test
  void aPartThatHasLeftIsCutOffAndItsNumberGoesToAnother() throws Exception {
    TestPart stays = new TestPart(0, "a", OPEN);
    TestPart leaves = new TestPart(1, "b", OPEN);
    TestPart comes = new TestPart(1, "c", OPEN);
    join(stays, leaves);

    join(stays, comes);
    until("it is cut off", () -> leaves.lease.unlinked().contains(0));
    leaves.say(macOf(0), "from the old");
    stays.tell(comes, "to the new");
    comes.tell(stays, "from the new");

    assertThat(stays.heard).containsExactly("from the new");
    assertThat(leaves.heard).isEmpty();
  }

  @Test
  void aNewSwitchTakesOverTheKeyThePortAndTheGuest() throws Exception {
    TestPart open = new TestPart(0, "a", OPEN);
    TestPart hidden = new TestPart(1, "b", HostAddress.NONE);
    join(open, hidden);
    GuestLink before = open.lease.link();

    open.lease.close();
    until("its links are down", () -> open.cable == null && hidden.lease.unlinked().contains(0));
    open.open();
    open.learn(hidden.entry());
    awaitLinks(open, hidden);

    assertThat(open.lease.link()).isEqualTo(before);
    hidden.tell(open, "again");
  }

  @Test
  void aGuestThatSendsNonsenseIsPluggedInAfresh() throws Exception {
    TestPart first = new TestPart(0, "a", OPEN);
    TestPart second = new TestPart(1, "a", OPEN);
    join(first, second);
    SocketChannel before = first.cable;

    before.write(ByteBuffer.allocate(9).putInt(1).put((byte) 0).putInt(Integer.MAX_VALUE).flip());
    until("it has a new cable", () -> first.cable != null && first.cable != before);

    first.tell(second, "sense");
  }
}
