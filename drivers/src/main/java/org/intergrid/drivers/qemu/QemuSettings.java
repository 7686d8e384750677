package org.intergrid.drivers.qemu;

import java.util.List;
import org.intergrid.drivers.lease.LeaseLimits;
import org.intergrid.drivers.network.HostAddress;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Parameters.BadParameter;
import org.intergrid.protocol.wire.SlotType;

/**
 * The QEMU driver's parameters.
 *
 * @param slots negative if the host's processors and memory decide
 * @param hostOpen whether outbound connections may be to this host
 */
record QemuSettings(
    String repository,
    String checksums,
    String image,
    long maxImageBytes,
    int slots,
    long memoryBytes,
    String accelerator,
    boolean outbound,
    boolean hostOpen,
    HostAddress address,
    boolean cloudInit,
    long bootTimeoutMs,
    LeaseLimits limits) {

  static final List<Parameter> PARAMETERS =
      LeaseLimits.after(
          new Parameter("repository", "", "the folder or URL that holds the images and SHA256SUMS"),
          new Parameter("checksums", "", "a local file to trust in place of that SHA256SUMS"),
          new Parameter("image", "", "the image for requests that name none"),
          new Parameter("max-image", "20GiB", "the largest file to fetch"),
          new Parameter("slots", "", "the slots to report; by default, what the host can hold"),
          new Parameter("memory", "256MiB", "of each machine, unless the site's slot type says"),
          new Parameter("accelerator", "auto", "kvm, tcg (emulation), or auto: KVM if it works"),
          new Parameter(
              "outbound",
              "false",
              "whether guests may open connections: remote to other hosts, true to this one too"),
          HostAddress.ADDRESS,
          HostAddress.LISTEN,
          new Parameter("cloud-init", "true", "whether guests get a disk for cloud-init's NoCloud"),
          new Parameter("boot-timeout", "5m", "how long a guest may take to come up"));

  static QemuSettings of(Parameters values) {
    String repository = values.text("repository");
    if (repository.isEmpty() || (repository.contains("://") && !Images.isUrl(repository))) {
      throw new BadParameter("repository", "needs a folder, or an http or https URL");
    }
    String outbound = values.choice("outbound", List.of("true", "remote", "false"));
    return new QemuSettings(
        repository,
        values.text("checksums"),
        values.text("image"),
        values.bytes("max-image"),
        values.has("slots") ? values.count("slots") : -1,
        Math.max(1, values.bytes("memory")),
        values.choice("accelerator", List.of("auto", "kvm", "tcg")),
        !outbound.equals("false"),
        outbound.equals("true"),
        HostAddress.of(values),
        values.choice("cloud-init", List.of("true", "false")).equals("true"),
        values.durationMs("boot-timeout"),
        LeaseLimits.of(values));
  }

  /** The memory that a guest boots with. */
  long memoryBytesOf(SlotType type) {
    return type.getMemoryBytes() > 0 ? type.getMemoryBytes() : memoryBytes;
  }
}
