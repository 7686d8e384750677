package org.intergrid.drivers.qemu;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.Pilot;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.text.ShellWords;

/** One slot's virtual machine. Its commands run in the lease's folder. */
record Guest(LeaseFolder lease, int number) {
  static final String QEMU = "qemu-system-x86_64";

  // These addresses are those of QEMU's user-mode network. A guest may have them already, by DHCP.
  private static final String SET_UP =
      """
      hostname %1$s
      printf '127.0.0.1 localhost\\n10.0.2.15 %1$s\\n' >>/etc/hosts
      [ -s /etc/resolv.conf ] || echo 'nameserver 10.0.2.3' >/etc/resolv.conf
      ip link set lo up
      for card in /sys/class/net/e*; do
        ip link set "${card##*/}" up
        ip address add 10.0.2.15/24 dev "${card##*/}"
        ip route add default via 10.0.2.2
      done 2>/dev/null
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

  String pilot() {
    return Pilot.script("/intergrid", SET_UP.formatted(hostName()));
  }

  /** A shell script that makes the disk's overlay, and then runs QEMU in its own place. */
  String script(ImageFiles image, QemuSettings settings, String accelerator) {
    return ShellWords.quote(overlayCommand(image))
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
    long memoryBytes = type.getMemoryBytes() > 0 ? type.getMemoryBytes() : settings.memoryBytes();
    List<String> command =
        words(
            QEMU + " -nodefaults -no-user-config -display none -no-reboot -accel " + accelerator,
            accelerator.equals("kvm") ? "-cpu host" : "-cpu qemu64",
            "-sandbox on,obsolete=deny,elevateprivileges=deny,spawn=deny",
            "-name " + hostName(),
            "-smp " + Math.max(1, type.getCores()),
            "-m " + Math.max(1, memoryBytes >> 20),
            "-drive if=virtio,format=qcow2,file=" + file(".qcow2"),
            "-netdev user,id=net,ipv6=off,hostname=%s,restrict=%s"
                .formatted(hostName(), settings.outbound() ? "off" : "on"),
            "-device virtio-net-pci,netdev=net,romfile=",
            // The guest's links, owners and devices become plain files on the host.
            "-virtfs local,mount_tag=intergrid,security_model=mapped-file,path="
                + lease.machine(number).path().getFileName(),
            "-monitor unix:" + file(".monitor") + ",server=on,wait=off",
            // The console shares QEMU's own log, whose end a failure quotes.
            "-chardev file,id=console,append=on,path=" + process().log().getFileName(),
            "-serial chardev:console");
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
