package org.intergrid.drivers.qemu;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.host.HostSize;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.MachineProvider;
import org.intergrid.drivers.network.AddressPlan;
import org.intergrid.drivers.network.HostIdentity;
import org.intergrid.drivers.network.LeaseSwitch;
import org.intergrid.drivers.network.Roster;
import org.intergrid.drivers.network.SwitchSettings;
import org.intergrid.drivers.network.UserNetwork;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.SlotType;

/** Gives each slot of a lease a virtual machine, on an overlay of the image. */
final class VirtualMachines implements MachineProvider {
  private static final Path KVM = Path.of("/dev/kvm");
  private static final Pattern VERSION = Pattern.compile("version (\\d{1,3})\\.(\\d{1,2})");

  private final QemuSettings settings;
  private final Images images;
  private final Commands commands = new Commands();
  private final String accelerator;
  private final SwitchSettings switching;
  private final Map<Path, LeaseSwitch> switches = new ConcurrentHashMap<>();
  private volatile IntPredicate closedPorts = port -> false;

  VirtualMachines(QemuSettings settings, Images images) throws IOException {
    this.settings = settings;
    this.images = images;
    commands.locate(Guest.QEMU);
    commands.locate("qemu-img");
    checkVersion();
    switching =
        new SwitchSettings(
            settings.address(),
            settings.address().bound(),
            settings.hostOpen(),
            port -> closedPorts.test(port));
    if (settings.accelerator().equals("kvm") && !Files.isWritable(KVM)) {
      throw new IOException(
          "this user cannot open " + KVM + "; allow it, or use accelerator: auto");
    }
    boolean auto = settings.accelerator().equals("auto");
    accelerator = !auto ? settings.accelerator() : kvmWorks() ? "kvm" : "tcg";
  }

  private void checkVersion() throws IOException {
    Matcher version = VERSION.matcher(commands.output(List.of(Guest.QEMU, "--version")));
    if (version.find()
        && 100 * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2)) < 702) {
      throw new IOException(
          "it needs QEMU 7.2 or newer, for a DVE's network; this is " + version.group());
    }
  }

  /**
   * On some nested hosts the device opens, and then runs nothing, or runs far slower than
   * emulation. So firmware is run, with a second of processor time; emulation needs a tenth of
   * that. It finds nothing to boot and reboots, which ends QEMU.
   */
  private boolean kvmWorks() throws IOException {
    String probe =
        "ulimit -t 1; exec timeout -s KILL 20 "
            + Guest.QEMU
            + " -accel kvm -cpu host -m 16 -nodefaults -no-user-config -display none"
            + " -no-reboot -boot reboot-timeout=0";
    return Files.isWritable(KVM) && commands.run(List.of("/bin/sh", "-c", probe)).status() == 0;
  }

  @Override
  public int slots(int inUse, SlotType type) {
    if (settings.slots() >= 0) {
      return settings.slots();
    }
    // Guests that were booted before the slot type grew are left to finish.
    return Math.max(inUse, HostSize.ofThisHost().guests(settings.memoryBytesOf(type)));
  }

  @Override
  public String survey(SlotType type) throws IOException {
    return "%d slots, as virtual machines under %s; images: %s; %s"
        .formatted(
            slots(0, type),
            accelerator.equals("kvm") ? "KVM" : "emulation",
            String.join(", ", images.names()),
            settings.address().survey());
  }

  @Override
  public void denyHostPorts(IntPredicate hostPorts) {
    closedPorts = hostPorts;
  }

  @Override
  public int machines(int slots) {
    return slots;
  }

  private static List<Guest> guests(LeaseFolder lease) {
    return IntStream.range(0, lease.request().getSlots())
        .mapToObj(number -> new Guest(lease, number))
        .toList();
  }

  @Override
  public void start(LeaseFolder lease) throws IOException {
    if ((long) lease.request().getFirstMachine() + lease.request().getSlots()
        > AddressPlan.MOST_MACHINES) {
      throw new IOException(
          "a DVE's network has addresses for " + AddressPlan.MOST_MACHINES + " slots");
    }
    List<Guest> waiting =
        guests(lease).stream().filter(guest -> !guest.process().isClaimed()).toList();
    if (waiting.isEmpty()) {
      return;
    }
    String name = lease.request().getImage().getName();
    ImageFiles image = images.fetch(name.isEmpty() ? settings.image() : name);
    for (Guest guest : waiting) {
      guest.install(settings);
      // One process makes the disk and runs QEMU, so a repeat cannot empty a disk that is in use.
      guest
          .process()
          .start(commands, List.of("/bin/sh", "-c", guest.script(image, settings, accelerator)));
    }
  }

  @Override
  public Optional<String> loss(LeaseFolder lease) throws IOException {
    for (Guest guest : guests(lease)) {
      Path log = guest.process().log();
      if (guest.isGivenUp()) {
        continue;
      }
      if (!guest.process().isRunning()) {
        return Optional.of(Disk.withLog(guest.hostName() + " has stopped", log));
      }
      if (lease.machine(guest.number()).hostName().isEmpty()
          && guest.process().ageMs() > settings.bootTimeoutMs()) {
        return Optional.of(Disk.withLog(guest.hostName() + " did not come up in time", log));
      }
    }
    return Optional.empty();
  }

  /** One thread at a time works on a lease, so no two make its switch. */
  private LeaseSwitch switchOf(LeaseFolder lease) throws IOException {
    LeaseSwitch present = switches.get(lease.path());
    if (present == null) {
      int first = lease.request().getFirstMachine();
      present =
          new LeaseSwitch(
              lease.path(),
              first,
              switching,
              machine -> new Guest(lease, machine - first).sockets());
      switches.put(lease.path(), present);
    }
    return present;
  }

  @Override
  public void describe(LeaseFolder lease, int number, Machine.Builder machine) throws IOException {
    machine
        .setAddress(new Guest(lease, number).network(settings).address())
        .setHostId(HostIdentity.ID);
    if (number == 0) {
      machine.setLink(switchOf(lease).link());
    }
  }

  @Override
  public void connect(LeaseFolder lease, int slots, DveNetwork network) throws IOException {
    List<Machine> own = new ArrayList<>();
    for (Guest guest : guests(lease).subList(0, slots)) {
      Machine.Builder machine = Machine.newBuilder().setHostName(guest.hostName());
      describe(lease, guest.number(), machine);
      own.add(machine.build());
    }
    switchOf(lease).update(new Roster(lease.part(own), network));
  }

  @Override
  public List<Integer> unlinked(LeaseFolder lease) {
    LeaseSwitch present = switches.get(lease.path());
    return present == null ? List.of() : present.unlinked();
  }

  @Override
  public String expose(LeaseFolder lease, int machine, int port) throws IOException {
    Guest guest = new Guest(lease, machine);
    // A guest's name stands for its address in the DVE, and a service may listen on that alone. One
    // that version 0.1.0 booted has no such address.
    String target =
        Files.exists(guest.sockets().dve())
            ? guest.network(settings).address()
            : UserNetwork.GUEST_TEXT;
    return settings.address().advertised()
        + ":"
        + Monitor.forward(guest.monitor(), switching.bound(), target, port);
  }

  @Override
  public void shrink(LeaseFolder lease, int slots) throws IOException {
    for (Guest guest : guests(lease)) {
      if (guest.number() >= slots) {
        guest.giveUp();
      }
    }
  }

  @Override
  public void stop(LeaseFolder lease) throws IOException {
    LeaseSwitch present = switches.remove(lease.path());
    if (present != null) {
      present.close();
    }
    for (Guest guest : guests(lease)) {
      guest.process().kill();
    }
  }

  @Override
  public void close() {
    switches.values().forEach(LeaseSwitch::close);
  }
}
