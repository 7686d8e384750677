package org.intergrid.drivers.process;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.MachineProvider;
import org.intergrid.drivers.lease.Pilot;
import org.intergrid.drivers.network.HostAddress;
import org.intergrid.drivers.network.HostIdentity;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.SlotType;

/** Gives each lease one machine: a session of processes on this host. */
record LocalProcesses(int slots, List<String> wrapper, HostAddress address)
    implements MachineProvider {
  static String pilot(LeaseFolder lease) {
    // The pilot leads its own process group, and takes it along if its folder is deleted.
    return Pilot.script(lease.machine(0).path().toString(), "trap 'kill 0' EXIT\n");
  }

  private static DetachedProcess session(LeaseFolder lease) {
    return new DetachedProcess(lease.path(), "pilot");
  }

  @Override
  public int slots(int inUse, SlotType type) {
    return slots;
  }

  @Override
  public String survey(SlotType type) throws IOException {
    DetachedProcess.checkHost(new Commands());
    return slots + " slots, as processes on this host; " + address.survey();
  }

  @Override
  public void start(LeaseFolder lease) throws IOException {
    lease.machine(0).install(pilot(lease));
    session(lease).start(new Commands(), List.of("/bin/sh", lease.machine(0).pilot().toString()));
  }

  @Override
  public Optional<String> loss(LeaseFolder lease) throws IOException {
    return session(lease).isRunning()
        ? Optional.empty()
        : Optional.of(Disk.withLog("the lease's processes are gone", session(lease).log()));
  }

  @Override
  public void describe(LeaseFolder lease, int number, Machine.Builder machine) {
    machine.setAddress(address.given()).setHostId(HostIdentity.ID);
  }

  @Override
  public String expose(LeaseFolder lease, int machine, int port) {
    return address.advertised() + ":" + port;
  }

  @Override
  public void stop(LeaseFolder lease) throws IOException {
    session(lease).kill();
  }
}
