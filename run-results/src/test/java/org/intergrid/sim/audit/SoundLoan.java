package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.Address.gateway;

import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;

/**
 * The setting of the auditor's tests: a sound run for them to break, in which grid a borrows 4 of
 * b's 8 slots.
 */
abstract class SoundLoan {
  final Transcript run =
      new Transcript()
          .grid("a")
          .site("b/s", 8)
          .contract(-1, "a", "b", 6)
          .request("r", "a>b", "b/s", 4, 100, 200);

  void expectClean() {
    assertThat(run.audit()).isEmpty();
  }

  void expect(Invariant invariant, String detail) {
    assertThat(run.audit())
        .allMatch(violation -> violation.invariant() == invariant)
        .anyMatch(violation -> violation.detail().contains(detail));
  }

  void extend(String id, long at, long to, boolean granted) {
    run.at(at, gateway("b"), ExtensionReserved.newBuilder().setId(id).setEndMs(to * 1000));
    run.at(at + 2, gateway("b"), ExtensionSettled.newBuilder().setId(id).setGranted(granted));
  }
}
