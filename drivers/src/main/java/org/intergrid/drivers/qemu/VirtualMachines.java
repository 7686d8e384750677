package org.intergrid.drivers.qemu;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.MachineProvider;

/** Gives each slot of a lease a virtual machine, on an overlay of the image. */
final class VirtualMachines implements MachineProvider {
  private static final Path KVM = Path.of("/dev/kvm");

  private final QemuSettings settings;
  private final Images images;
  private final Commands commands = new Commands();
  private final String accelerator;

  VirtualMachines(QemuSettings settings, Images images) throws IOException {
    this.settings = settings;
    this.images = images;
    commands.locate(Guest.QEMU);
    commands.locate("qemu-img");
    if (settings.accelerator().equals("kvm") && !Files.isWritable(KVM)) {
      throw new IOException(
          "this user cannot open " + KVM + "; allow it, or use accelerator: auto");
    }
    boolean auto = settings.accelerator().equals("auto");
    accelerator = !auto ? settings.accelerator() : kvmWorks() ? "kvm" : "tcg";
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
  public int slots(int inUse) {
    if (settings.slots() >= 0) {
      return settings.slots();
    }
    var host = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long fit = host.getTotalMemorySize() / settings.memoryBytes();
    return (int) Math.min(fit, host.getAvailableProcessors());
  }

  @Override
  public String survey() throws IOException {
    return "%d slots, as virtual machines under %s; images: %s"
        .formatted(
            slots(0),
            accelerator.equals("kvm") ? "KVM" : "emulation",
            String.join(", ", images.names()));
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
    List<Guest> waiting =
        guests(lease).stream().filter(guest -> !guest.process().isClaimed()).toList();
    if (waiting.isEmpty()) {
      return;
    }
    String name = lease.request().getImage().getName();
    ImageFiles image = images.fetch(name.isEmpty() ? settings.image() : name);
    for (Guest guest : waiting) {
      lease.machine(guest.number()).install(guest.pilot());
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

  @Override
  public String expose(LeaseFolder lease, int machine, int port) throws IOException {
    return "127.0.0.1:" + Monitor.forward(new Guest(lease, machine).monitor(), port);
  }

  @Override
  public void stop(LeaseFolder lease) throws IOException {
    for (Guest guest : guests(lease)) {
      guest.process().kill();
    }
  }
}
