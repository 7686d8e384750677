package org.intergrid.gateway;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.intergrid.engine.testkit.ComponentTestKit;
import org.intergrid.engine.testkit.Probe;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Timing;

/**
 * The setting of the gateway's use cases: grids a, b and c, with no slots and no contracts yet.
 * After every turn of a gateway, the kit checks that its events and its snapshot rebuild its state.
 */
abstract class ThreeGrids {
  /** From a gateway by way of its DVE Manager to one of its own sites. */
  static final long LOCAL_LEAD_MS = 20;

  final ComponentTestKit kit;
  final TestGrid a;
  final TestGrid b;
  final TestGrid c;

  /** A gateway that the test speaks for, as another deployment's would. */
  final Probe peer;

  ThreeGrids() {
    this(0);
  }

  /** With slack, messages can be lost, so the components get reliable links. */
  ThreeGrids(long slackMs) {
    Timing timing =
        Timing.newBuilder().setWithinGridMs(10).setBetweenGridsMs(100).setSlackMs(slackMs).build();
    kit =
        slackMs == 0
            ? new ComponentTestKit(timing)
            : new ComponentTestKit(timing).withReliableLinks();
    a = new TestGrid(kit, timing, "a");
    b = new TestGrid(kit, timing, "b");
    c = new TestGrid(kit, timing, "c");
    peer = kit.probe(Address.gateway("peer"));
    List.of(a, b, c).forEach(grid -> grid.configure(config -> config));
  }

  void contract(TestGrid borrower, TestGrid lender) {
    contract(borrower, lender, terms -> terms);
  }

  void contract(TestGrid borrower, TestGrid lender, UnaryOperator<Contract.Builder> terms) {
    Contract contract =
        terms
            .apply(Contract.newBuilder().setBorrower(borrower.name).setLender(lender.name))
            .build();
    kit.tell(borrower.gateway, contract);
    kit.tell(lender.gateway, contract);
  }

  /** Lets the messages that are on their way arrive, and those that answer them. */
  void settle() {
    kit.advance(ofSeconds(5));
  }

  void assertAllIdle() {
    settle();
    assertThat(List.of(a, b, c))
        .filteredOn(grid -> kit.busy(grid.gateway))
        .extracting(grid -> grid.name)
        .isEmpty();
  }
}
