package org.intergrid.drivers.lease;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.protocol.wire.StartMachines;

/** A lease's services, from the moment that its machines are given them. */
final class DeployedServices {
  // A simulated deployment time may be far too short for a real program to start in.
  private static final long LEAST_ALLOWED_MS = Times.MINUTE;

  private final LeaseFolder lease;
  private final List<Service> services;
  private final ServicesDeployed answer;
  private final long sinceNs = System.nanoTime();

  private DeployedServices(LeaseFolder lease, List<Service> services, ServicesDeployed answer) {
    this.lease = lease;
    this.services = services;
    this.answer = answer;
  }

  static boolean hasBegun(LeaseFolder lease) {
    return Files.exists(lease.machine(0).deployScript());
  }

  /** Stages the files and hands over the scripts, as far as that has not been done. */
  static DeployedServices begin(
      LeaseFolder lease,
      int slots,
      List<Machine> machines,
      List<Service> asked,
      MachineProvider provider,
      Sandboxes sandboxes)
      throws IOException {
    List<Service> services = Services.checked(asked);
    sandboxes.checkInputQuota(services);
    ServicesDeployed answer = LeaseFolder.kept(lease.path(), ServicesDeployed.class).orElse(null);
    if (answer == null) {
      answer = expose(lease, machines, services, provider);
      lease.keep(answer);
    }
    StartMachines request = lease.request().toBuilder().setSlots(slots).build();
    for (int number = 0; number < machines.size(); number++) {
      MachineFolder machine = lease.machine(number);
      // The script comes last, so without it nothing has run, and the files can be staged afresh.
      if (!Files.exists(machine.deployScript())) {
        for (int service = 0; service < services.size(); service++) {
          if (Services.runsOn(services.get(service), number)) {
            Disk.deleteTree(machine.service(service));
            sandboxes.stage(services.get(service).getSandbox(), machine.work(service));
          }
        }
        Disk.write(
            machine.deployScript(), Pilot.deploy(request, number, services, provider.wrapper()));
      }
    }
    return new DeployedServices(lease, services, answer);
  }

  private static ServicesDeployed expose(
      LeaseFolder lease, List<Machine> machines, List<Service> services, MachineProvider provider)
      throws IOException {
    ServicesDeployed.Builder answer = ServicesDeployed.newBuilder().setId(lease.request().getId());
    for (int number = 0; number < machines.size(); number++) {
      Machine.Builder machine = machines.get(number).toBuilder();
      for (Service service : services) {
        if (service.getPort() > 0 && Services.runsOn(service, number)) {
          machine.putEndpoints(
              service.getName(), provider.expose(lease, number, service.getPort()));
        }
      }
      answer.addMachines(machine);
    }
    return answer.build();
  }

  ServicesDeployed answer() {
    return answer;
  }

  /**
   * Whether every service has started and listens, on the machines that so many slots keep. Throws
   * if one has failed.
   */
  boolean isReady(int slots) throws IOException {
    boolean ready = true;
    for (int machine = 0; machine < Math.min(slots, answer.getMachinesCount()); machine++) {
      long allowedMs = 0;
      for (int number = 0; number < services.size(); number++) {
        Service service = services.get(number);
        allowedMs = Times.plus(allowedMs, Math.max(LEAST_ALLOWED_MS, service.getDeployMs()));
        if (Services.runsOn(service, machine)) {
          ready &= isReady(lease.machine(machine), number, allowedMs);
        }
      }
    }
    return ready;
  }

  private boolean isReady(MachineFolder machine, int number, long allowedMs) throws IOException {
    Service service = services.get(number);
    String subject = "service '" + service.getName() + "' ";
    OptionalInt exitCode = service.getAwaited() ? OptionalInt.empty() : machine.exitCode(number);
    if (exitCode.orElse(0) != 0) {
      String exited = subject + "exited with " + exitCode.getAsInt();
      String fault = new StartFaults(service, machine, number).cause(exitCode.getAsInt());
      throw new IOException(
          fault.isEmpty() ? Disk.withLog(exited, machine.log(number)) : exited + ": " + fault);
    }
    if (machine.isReady(number)) {
      return true;
    }
    if (machine.foundPortTaken(number)) {
      throw new IOException(subject + "needs port " + service.getPort() + ", which is in use");
    }
    boolean late = DrivenLease.elapsedMs(sinceNs) > allowedMs;
    if (service.getPort() > 0 && (exitCode.isPresent() || late)) {
      String problem = late ? "did not listen in time" : "exited without listening";
      throw new IOException(
          Disk.withLog(subject + problem + " on port " + service.getPort(), machine.log(number)));
    }
    return false;
  }

  /** The awaited service's exit code, once it has one. */
  OptionalInt exitCode() throws IOException {
    Optional<Service> awaited = awaited();
    return awaited.isEmpty()
        ? OptionalInt.empty()
        : lease.machine(0).exitCode(services.indexOf(awaited.get()));
  }

  /** Stores what the awaited service left. */
  ServiceExited collect(int exitCode, Sandboxes sandboxes) throws IOException {
    Service awaited = awaited().orElseThrow();
    int number = services.indexOf(awaited);
    String fault = new StartFaults(awaited, lease.machine(0), number).cause(exitCode);
    return ServiceExited.newBuilder()
        .setId(answer.getId())
        .setExitCode(exitCode)
        .setOutput(
            sandboxes.collect(awaited.getSandbox(), lease.machine(0).work(number)).toBuilder()
                .setStartFault(fault))
        .build();
  }

  private Optional<Service> awaited() {
    return services.stream().filter(Service::getAwaited).findFirst();
  }
}
