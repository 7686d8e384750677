package org.intergrid.drivers.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.drivers.network.RosterTest.guests;
import static org.intergrid.drivers.network.RosterTest.roster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a switch reads from its guests: DNS, DHCP, and what they send out. */
class GuestPacketsTest {
  private static final Roster ROSTER = roster(guests(0, "h", "first"), guests(1, "h", "Second"));
  private static final int GUEST = 0x0a00020f;
  private static final int FAR = 0xc0000201;
  private static final int A = 1;
  private static final OutboundFilter FILTER =
      new OutboundFilter(new LocalAddresses()::contains, true, port -> port == 2551);

  private final List<byte[]> out = new ArrayList<>();
  private final List<byte[]> back = new ArrayList<>();

  private static byte[] query(String name, int type) {
    byte[] encoded = NameServer.encode(name);
    return ByteBuffer.allocate(16 + encoded.length)
        .putInt(0x1234_0100)
        .putLong(1L << 48)
        .put(encoded)
        .putInt(type << 16 | 1)
        .array();
  }

  private static Ipv4Packet udp(int port, byte[] payload) {
    ByteBuffer body = ByteBuffer.allocate(8 + payload.length).putInt(68 << 16 | port);
    body.putInt(body.limit() << 16).put(payload);
    return new Ipv4Packet(1, 2, GUEST, FAR, Ipv4Packet.UDP, false, body);
  }

  private static byte[] tcp(int port, int flags, boolean fragment) {
    ByteBuffer body = ByteBuffer.allocate(20).putInt(80 << 16 | port).putInt(41);
    body.put(12, (byte) 0x50).put(13, (byte) flags);
    return new Ipv4Packet(1, 2, GUEST, FAR, Ipv4Packet.TCP, fragment, body).frame();
  }

  private static byte[] dhcp(int type, int requested) {
    ByteBuffer message = ByteBuffer.allocate(252).putInt(0x0101_0600).putInt(77);
    message.position(236).putInt(0x63825363).put(new byte[] {0, 53, 1, (byte) type, 50, 4});
    return message.putInt(requested).put((byte) 255).array();
  }

  @ParameterizedTest
  @CsvSource({
    "node-1, 1, 0, 1, true",
    "SECOND.dve.internal, 1, 0, 1, true",
    "second, 28, 0, 0, true",
    "node-2, 1, 3, 0, true",
    "third.dve.internal, 1, 3, 0, true",
    "11.0.77.10.in-addr.arpa, 12, 0, 1, true",
    "12.0.77.10.in-addr.arpa, 12, 3, 0, true",
    "267.0.77.10.in-addr.arpa, 12, 3, 0, false",
    "example.org, 1, 3, 0, false"
  })
  void aNameIsAnswered(String name, int type, int code, int answers, boolean own) {
    ByteBuffer answer = ByteBuffer.wrap(NameServer.answer(query(name, type), ROSTER));

    assertThat(answer.getShort(0)).isEqualTo((short) 0x1234);
    assertThat(answer.get(3) & 15).isEqualTo(code);
    assertThat((int) answer.getChar(6)).isEqualTo(answers);
    if (type == A && answers > 0) {
      assertThat(AddressPlan.text(answer.getInt(answer.limit() - 4))).isEqualTo("10.77.0.11");
    }
    FILTER.take(udp(53, query(name, type)).frame(), ROSTER, out::add, back::add);
    assertThat(own ? back : out).hasSize(1);
    assertThat(own ? out : back).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 2, 10.77.0.11", "3, 1, 5, 10.77.0.11", "3, 0, 6, 0.0.0.0"})
  void dhcpGivesAGuestItsOwnAddressAndNoOther(int asked, int wanted, byte type, String given) {
    Ipv4Packet request = udp(67, dhcp(asked, AddressPlan.address(wanted)));

    byte[] reply = Ipv4Packet.in(DhcpServer.answer(request, 1, "second", true)).udpPayload();

    assertThat(ByteBuffer.wrap(reply).getInt(4)).isEqualTo(77);
    assertThat(DhcpServer.option(reply, 53)).containsExactly(type);
    assertThat(AddressPlan.text(ByteBuffer.wrap(reply).getInt(16))).isEqualTo(given);
  }

  @ParameterizedTest
  @CsvSource({
    "443, 2, false, 1, 0",
    "60999, 2, false, 1, 0",
    "61000, 2, false, 0, 1",
    "61999, 194, false, 0, 1",
    "62000, 2, false, 1, 0",
    "61500, 18, false, 1, 0",
    "443, 2, true, 0, 0"
  })
  void noConnectionIsOpenedToAPortThatLeadsToGuests(
      int port, int flags, boolean fragment, int passed, int refused) {
    FILTER.take(tcp(port, flags, fragment), ROSTER, out::add, back::add);

    assertThat(out).hasSize(passed);
    assertThat(back).hasSize(refused);
  }

  private static byte[] to(String address, byte[] frame) throws IOException {
    return ByteBuffer.wrap(frame).put(30, InetAddress.getByName(address).getAddress()).array();
  }

  @ParameterizedTest
  @CsvSource({
    "198.51.100.7, 443, true, true",
    "10.0.2.2, 2551, false, false",
    "10.0.2.77, 53, false, false",
    "10.0.2.3, 53, true, true",
    "10.0.2.3, 22, false, false",
    "255.255.255.255, 67, false, true",
    "255.255.255.255, 123, false, false",
    "127.0.0.9, 80, false, false",
    "0.0.0.0, 80, false, false",
    "169.254.7.7, 80, false, false"
  })
  void aGuestThatIsKeptFromTheHostStillHasDhcpAndDns(
      String address, int port, boolean tcpPasses, boolean udpPasses) throws IOException {
    OutboundFilter remote =
        new OutboundFilter(new LocalAddresses()::contains, false, unused -> false);
    byte[] opening = to(address, tcp(port, 2, false));
    byte[] reply = to(address, tcp(port, 16, false));
    byte[] datagram = to(address, udp(port, query("example.org", A)).frame());

    List.of(opening, reply, datagram)
        .forEach(frame -> remote.take(frame, ROSTER, out::add, back::add));

    assertThat(List.of(opening, reply, datagram))
        .map(out::contains)
        .containsExactly(tcpPasses, true, udpPasses);
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.2.2, 2551, 0",
    "10.0.2.9, 2551, 0",
    "127.0.0.1, 2551, 0",
    "10.0.2.2, 2552, 1",
    "198.51.100.7, 2551, 1"
  })
  void aGuestThatMayCallTheHostIsKeptFromItsNodes(String address, int port, int passed)
      throws IOException {
    FILTER.take(to(address, tcp(port, 2, false)), ROSTER, out::add, back::add);
    assertThat(out).hasSize(passed);
  }

  @Test
  void everyAddressOfTheHostCountsAsTheHost() throws IOException {
    assertThat(NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses))
        .map(InetAddress::getAddress)
        .filteredOn(bytes -> bytes.length == 4)
        .isNotEmpty()
        .allMatch(bytes -> new LocalAddresses().contains(ByteBuffer.wrap(bytes).getInt()));
  }

  @Test
  void noDamagedFrameThrowsOrOpensAClosedPort() {
    Random random = new Random(17);
    List<byte[]> samples =
        List.of(
            udp(53, query("second.dve.internal", A)).frame(),
            udp(53, query("11.0.77.10.in-addr.arpa", 12)).frame(),
            udp(67, dhcp(3, 0)).frame(),
            tcp(61_200, 2, false));
    for (int i = 0; i < 40_000; i++) {
      byte[] sample = samples.get(i % samples.size());
      int length = random.nextInt(4) == 0 ? random.nextInt(sample.length + 9) : sample.length;
      byte[] frame = Arrays.copyOf(sample, length);
      for (int changes = random.nextInt(4); changes > 0 && length > 0; changes--) {
        frame[random.nextInt(length)] = (byte) random.nextInt(random.nextBoolean() ? 256 : 64);
      }
      FILTER.take(frame, ROSTER, out::add, back::add);
      Ipv4Packet packet = Ipv4Packet.in(frame);
      if (packet != null && packet.isUdpTo(67)) {
        DhcpServer.answer(packet, 1, "x".repeat(253), true);
      }
    }

    assertThat(back).isNotEmpty().allMatch(frame -> Ipv4Packet.in(frame) != null);
    assertThat(out).isNotEmpty().noneMatch(GuestPacketsTest::opensAClosedPort);
  }

  /** Reads the frame as a plain IP stack would. */
  private static boolean opensAClosedPort(byte[] frame) {
    ByteBuffer in = ByteBuffer.wrap(frame);
    if (in.getChar(12) != 0x0800 || frame[23] != 6) {
      return false;
    }
    int tcp = 14 + 4 * (frame[14] & 15);
    return in.getChar(tcp + 2) / 1000 == 61 && (frame[tcp + 13] & 0x12) == 2;
  }
}
