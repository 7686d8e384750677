package org.intergrid.drivers.qemu;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.Pilot;
import org.intergrid.drivers.network.GuestSockets;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.text.ShellWords;

/** One slot's virtual machine. Its commands run in the lease's folder. */
record Guest(LeaseFolder lease, int number) {
  static final String QEMU = "qemu-system-x86_64";

  // Under emulation "max" is all that QEMU can do, which from 7.2 on includes x86-64-v3. Five-level
  // paging only makes it slower.
  private static final String EMULATED_CPU = "max,la57=off";

  // An image may start the pilot by itself and through cloud-init too. Whichever returns powers the
  // guest off, so the second must wait.
  private static final String ONCE =
      """
      if ! mkdir /intergrid/booted 2>/dev/null; then
        while [ -d /intergrid/booted ]; do sleep 60; done
        exit 0
      fi
      """;

  private String file(String ending) {
    return "vm-" + number + ending;
  }

  DetachedProcess process() {
    return new DetachedProcess(lease.path(), file(""));
  }

  Path monitor() {
    return lease.path().resolve(file(".monitor"));
  }

  /** Made of as much of the job's id as fits, a hash of the lease's id, and the slot's number. */
  String hostName() {
    String job = lease.request().getJobId().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String start = job.substring(0, Math.min(job.length(), 40)).replaceAll("^-|-$", "");
    int mark = lease.request().getId().hashCode() & 0xffff;
    return String.format(Locale.ROOT, "%s-%04x-%d", start.isEmpty() ? "vm" : start, mark, number);
  }

  GuestSockets sockets() {
    Path folder = lease.path();
    return new GuestSockets(
        folder.resolve(file(".dve")),
        folder.resolve(file(".out")),
        folder.resolve(file(".uplink")));
  }

  GuestNetwork network(QemuSettings settings) {
    return new GuestNetwork(
        hostName(), lease.request().getFirstMachine() + number, settings.outbound());
  }

  String pilot(QemuSettings settings) {
    return ONCE + Pilot.script("/intergrid", network(settings).setUp());
  }

  /** Writes what the guest reads as it boots. */
  void install(QemuSettings settings) throws IOException {
    lease.machine(number).install(pilot(settings));
    if (settings.cloudInit()) {
      CloudInitSeed.write(lease.path().resolve(file(".seed")), network(settings));
    }
  }

  /**
   * Ends the guest for good and frees its disk. The mark comes first, so it is never seen as lost.
   */
  void giveUp() throws IOException {
    Disk.write(lease.path().resolve(file(".given-up")), "");
    process().kill();
    Files.deleteIfExists(lease.path().resolve(file(".qcow2")));
    Disk.deleteTree(lease.machine(number).path());
  }

  boolean isGivenUp() {
    return Files.exists(lease.path().resolve(file(".given-up")));
  }

  /** A shell script that makes the disk's overlay, and then runs QEMU in its own place. */
  String script(ImageFiles image, QemuSettings settings, String accelerator) {
    // Whoever can open the guest's sockets is on its network, and they are made under this mask.
    return "umask 077\n"
        + ShellWords.quote(overlayCommand(image))
        + " &&\nexec "
        + ShellWords.quote(bootCommand(image, settings, accelerator));
  }

  private List<String> overlayCommand(ImageFiles image) {
    List<String> command = words("qemu-img create -q -f qcow2 -F " + image.format());
    command.addAll(List.of("-b", image.disk().toString(), file(".qcow2")));
    return command;
  }

  private List<String> bootCommand(ImageFiles image, QemuSettings settings, String accelerator) {
    SlotType type = lease.request().getSlotType();
    List<String> command =
        words(
            QEMU + " -nodefaults -no-user-config -display none -no-reboot -accel " + accelerator,
            accelerator.equals("kvm") ? "-cpu host" : "-cpu " + EMULATED_CPU,
            "-sandbox on,obsolete=deny,elevateprivileges=deny,spawn=deny",
            "-name " + hostName(),
            "-smp " + Math.max(1, type.getCores()),
            "-m " + Math.max(1, settings.memoryBytesOf(type) >> 20),
            "-drive if=virtio,format=qcow2,file=" + file(".qcow2"),
            String.join(
                " ", network(settings).options(file(".dve"), file(".out"), file(".uplink"))),
            // The guest's links, owners and devices become plain files on the host.
            "-virtfs local,mount_tag=intergrid,security_model=mapped-file,path="
                + lease.machine(number).path().getFileName(),
            "-monitor unix:" + file(".monitor") + ",server=on,wait=off",
            // The console shares QEMU's own log, whose end a failure quotes.
            "-chardev file,id=console,append=on,path=" + process().log().getFileName(),
            "-serial chardev:console");
    if (settings.cloudInit()) {
      command.addAll(words(CloudInitSeed.option(file(".seed"))));
    }
    if (image.kernel() != null) {
      command.addAll(List.of("-kernel", image.kernel().toString()));
      command.addAll(List.of("-append", "root=/dev/vda rw console=ttyS0 quiet panic=-1"));
    }
    if (image.kernel() != null && image.initrd() != null) {
      command.addAll(List.of("-initrd", image.initrd().toString()));
    }
    return command;
  }

  /** Splits at spaces, so the text must hold no path and nothing that a user wrote. */
  private static List<String> words(String... lines) {
    return new ArrayList<>(List.of(String.join(" ", lines).split(" ")));
  }
}
