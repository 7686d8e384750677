package org.intergrid.drivers.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.GuestLink;
import org.intergrid.protocol.wire.NetworkPart;
import org.jspecify.annotations.Nullable;

/**
 * The Ethernet switch of one lease's guests. It passes frames among them and to the DVE's other
 * parts, and serves them DHCP and DNS. It knows no other DVE, so nothing can reach one through it.
 *
 * <p>All that must last is in the lease's folder. A new switch on that folder takes over the guests
 * and the links, and the guests see only that frames were lost.
 */
public final class LeaseSwitch implements AutoCloseable {
  private static final long TICK_MS = 200;
  private static final int TICKS_PER_GREETING = 5;
  private static final long GROUP_BIT = 1L << 40;
  private static final long SWITCH_MAC = AddressPlan.mac(AddressPlan.SWITCH);
  private static final int ARP_FRAME_BYTES = 42;

  /** What begins an ARP message about IPv4 on Ethernet, up to its operation. */
  private static final long ARP_HEADER = 0x0001_0800_0604_0000L;

  private final IntFunction<GuestSockets> sockets;
  private final Map<Integer, GuestPort> ports = new ConcurrentHashMap<>();
  private final PartLinks links;
  private final OutboundFilter filter;
  private volatile Roster roster =
      new Roster(NetworkPart.getDefaultInstance(), DveNetwork.getDefaultInstance());
  private @Nullable Thread upkeep;

  /**
   * Takes a port and a key. Nothing passes before {@link #update}.
   *
   * @param sockets gives those of each guest, by its number in the DVE
   */
  public LeaseSwitch(
      Path folder, int firstMachine, SwitchSettings settings, IntFunction<GuestSockets> sockets)
      throws IOException {
    this.sockets = sockets;
    filter =
        new OutboundFilter(
            new LocalAddresses()::contains, settings.hostOpen(), settings.closedPorts());
    links = new PartLinks(folder, firstMachine, settings, frame -> deliver(frame, -1));
  }

  /** How the DVE's other parts reach this one. */
  public GuestLink link() {
    return links.link();
  }

  /** Serves the guests and the parts that are listed, and no others. */
  public synchronized void update(Roster next) {
    roster = next;
    int first = next.own().getFirstMachine();
    int end = first + next.own().getMachinesCount();
    for (int machine = first; machine < end; machine++) {
      ports.computeIfAbsent(machine, GuestPort::new);
    }
    for (GuestPort port : ports.values()) {
      if (port.machine >= end) {
        ports.remove(port.machine);
        port.cables().forEach(Cable::cut);
      }
    }
    links.update(next);
    if (upkeep == null) {
      upkeep = FramePipe.inBackground(this::keepUp);
    }
  }

  /** The first numbers of the parts with guests that there is no way to now. */
  public List<Integer> unlinked() {
    return links.unlinked();
  }

  private void keepUp() {
    try {
      for (long tick = 0; ; tick++) {
        ports.values().forEach(port -> port.cables().forEach(Cable::plugIn));
        links.connect();
        if (tick % TICKS_PER_GREETING == 0) {
          links.greet();
        }
        TimeUnit.MILLISECONDS.sleep(TICK_MS);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void forward(GuestPort from, byte[] frame) {
    if (frame.length < Ipv4Packet.ETHERNET_BYTES || serve(from, frame)) {
      return;
    }
    deliver(frame, from.machine);
    long to = Ipv4Packet.mac(frame, 0);
    NetworkPart part = roster.partOf(AddressPlan.machineAt(to));
    if ((to & GROUP_BIT) != 0) {
      links.sendToAll(frame);
    } else if (part != null) {
      links.send(part.getFirstMachine(), frame);
    }
  }

  /** Gives a frame to those of this lease's guests that it is for, but never to its sender. */
  private void deliver(byte[] frame, int sender) {
    if (frame.length < Ipv4Packet.ETHERNET_BYTES) {
      return;
    }
    long to = Ipv4Packet.mac(frame, 0);
    GuestPort addressed = ports.get(AddressPlan.machineAt(to));
    if (addressed != null && addressed.machine != sender) {
      addressed.dve.send(frame);
    } else if ((to & GROUP_BIT) != 0) {
      ports.values().stream()
          .filter(port -> port.machine != sender)
          .forEach(port -> port.dve.send(frame));
    }
  }

  /** Answers what is meant for the switch itself. Returns false if the frame is for others. */
  private boolean serve(GuestPort from, byte[] frame) {
    Ipv4Packet packet = Ipv4Packet.in(frame);
    byte[] reply;
    if (packet != null && packet.isUdpTo(DhcpServer.PORT)) {
      boolean outbound = Files.exists(sockets.apply(from.machine).uplink());
      reply = DhcpServer.answer(packet, from.machine, roster.hostName(from.machine), !outbound);
    } else if (packet != null
        && packet.destination() == AddressPlan.SWITCH
        && packet.isUdpTo(NameServer.PORT)) {
      byte[] answer = NameServer.answer(packet.udpPayload(), roster);
      reply = answer == null ? null : packet.udpReply(answer);
    } else if (asksForSwitch(frame)) {
      reply = arpReply(frame);
    } else {
      return false;
    }
    if (reply != null) {
      from.dve.send(reply);
    }
    return true;
  }

  private static boolean asksForSwitch(byte[] frame) {
    ByteBuffer arp = ByteBuffer.wrap(frame);
    return frame.length >= ARP_FRAME_BYTES
        && Ipv4Packet.etherType(frame) == Ipv4Packet.ARP
        && arp.getLong(14) == (ARP_HEADER | 1)
        && arp.getInt(38) == AddressPlan.SWITCH;
  }

  private static byte[] arpReply(byte[] request) {
    ByteBuffer reply = ByteBuffer.allocate(ARP_FRAME_BYTES).put(request, 6, 6);
    Ipv4Packet.putMac(reply, SWITCH_MAC).putChar((char) Ipv4Packet.ARP).putLong(ARP_HEADER | 2);
    // The asker's two addresses become the target's.
    Ipv4Packet.putMac(reply, SWITCH_MAC).putInt(AddressPlan.SWITCH).put(request, 22, 10);
    return reply.array();
  }

  /** Lets go of the guests, which run on, and of the links. */
  @Override
  public synchronized void close() {
    if (upkeep != null) {
      upkeep.interrupt();
    }
    ports.values().forEach(port -> port.cables().forEach(Cable::cut));
    links.close();
  }

  /** One guest's place at the switch. */
  private final class GuestPort {
    final int machine;
    final Cable dve;
    private final Cable outbound;
    private final Cable uplink;

    GuestPort(int machine) {
      this.machine = machine;
      GuestSockets own = sockets.apply(machine);
      dve = new Cable(own.dve(), frame -> forward(this, frame));
      outbound = new Cable(own.outbound(), this::sendOut);
      uplink = new Cable(own.uplink(), outbound::send);
    }

    private void sendOut(byte[] frame) {
      filter.take(frame, roster, uplink::send, outbound::send);
    }

    List<Cable> cables() {
      return List.of(dve, outbound, uplink);
    }
  }
}
