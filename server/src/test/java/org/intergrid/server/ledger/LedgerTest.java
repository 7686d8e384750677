package org.intergrid.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.engine.HostedComponent;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.manager.DveManager;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.ResizeDve;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.server.wire.ChangeDve;
import org.intergrid.server.wire.CreateDve;
import org.intergrid.server.wire.DveList;
import org.intergrid.server.wire.DveRecord;
import org.intergrid.server.wire.ListDves;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final Timing TIMING = Timing.newBuilder().setWithinGridMs(1).build();
  private static final ListDves ALL = ListDves.newBuilder().setLimit(100).build();

  private final Ledger ledger = newLedger();
  private final Ledger replayed = newLedger();
  private final List<Message> sent = new ArrayList<>();
  private final HostedComponent hosted =
      new HostedComponent(
          Address.manager("a"),
          ledger,
          0,
          1,
          new SimulatedNetwork(1, TIMING, NetworkFaults.NONE),
          (atMs, source, event) -> replayed.apply(event, atMs),
          envelope -> sent.add(envelope.payload()));
  private long nowMs;

  private static Ledger newLedger() {
    return new Ledger("a", new DveManager(Policies.builtIn()), 2);
  }

  private void tell(Message.Builder message) {
    hosted.deliver(Address.client("alice"), message.build(), ++nowMs);
  }

  private void create(String id) {
    RequestSpec.Builder spec = RequestSpec.newBuilder().setSlots(1).setDurationMs(1000);
    tell(
        CreateDve.newBuilder()
            .setName("n" + id)
            .setDve(SubmitDve.newBuilder().setId(id).setSpec(spec)));
  }

  @Test
  void keepsEveryLiveDveAndTheLatestEndedThroughReplayAndSnapshots() {
    tell(ManagerConfig.newBuilder().setGrid("a").setGateway("a").setTiming(TIMING));
    List.of("1", "2", "3", "4", "5").forEach(this::create);
    List.of("4", "2", "3").forEach(id -> tell(ChangeDve.newBuilder().setId(id).setDestroy(true)));
    List.of("1", "2").forEach(this::create);

    assertThat(sent).filteredOn(Demand.class::isInstance).hasSize(5);
    DveList list = (DveList) ledger.answer(ALL, nowMs);
    assertThat(list.getDvesList())
        .extracting(DveRecord::getName)
        .containsExactly("n5", "n3", "n2", "n1");
    assertThat(list.getCountsList()).containsExactly(2L, 0L, 0L, 0L, 3L);

    Ledger restored = newLedger();
    restored.restore(ledger.snapshot());
    for (Ledger copy : List.of(replayed, restored)) {
      assertThat(copy.snapshot()).isEqualTo(ledger.snapshot());
      assertThat(copy.answer(ALL, nowMs)).isEqualTo(list);
    }
  }

  @Test
  void anOwnerIsKeptToTheirShareOfLiveDves() {
    tell(ManagerConfig.newBuilder().setGrid("a").setGateway("a").setTiming(TIMING));
    assertThat(List.of(full("1", "al"), full("2", "al"), full("2", "al"), full("3", "bo")))
        .containsOnly(false);
    assertThat(full("4", "al")).isTrue();
    tell(ChangeDve.newBuilder().setId("1").setDestroy(true));
    assertThat(List.of(full("4", "al"), full("5", "al"))).containsExactly(false, true);
  }

  private boolean full(String id, String owner) {
    RequestSpec.Builder spec = RequestSpec.newBuilder().setSlots(1).setDurationMs(1000);
    SubmitDve.Builder dve = SubmitDve.newBuilder().setId(id).setSpec(spec.setUser(owner));
    tell(CreateDve.newBuilder().setMostOfOwner(2).setDve(dve));
    return ((DveList) sent.get(sent.size() - 1)).getOwnerFull();
  }

  private void haveTheDemandReplaced() {
    ChangeDemand change =
        (ChangeDemand)
            sent.stream().filter(ChangeDemand.class::isInstance).reduce((a, b) -> b).orElseThrow();
    ChangeAnswer.Builder answer = ChangeAnswer.newBuilder().setDemandId(change.getDemandId());
    hosted.deliver(
        Address.gateway("a"), answer.setVerdict(ChangeAnswer.Verdict.UNPLACED).build(), ++nowMs);
  }

  @Test
  void aDveThatTakesAnEndedOnesIdRepeatsNoneOfItsDemands() {
    tell(ManagerConfig.newBuilder().setGrid("a").setGateway("a").setTiming(TIMING));
    RequestSpec.Builder spec = RequestSpec.newBuilder().setSlots(1).setDurationMs(1000);
    for (int life = 0; life < 3; life++) {
      tell(SubmitDve.newBuilder().setId("x").setSpec(spec));
      tell(ResizeDve.newBuilder().setId("x").setSlots(2));
      haveTheDemandReplaced();
      tell(DestroyDve.newBuilder().setId("x"));
    }

    assertThat(
            sent.stream().filter(Demand.class::isInstance).map(demand -> ((Demand) demand).getId()))
        .hasSize(6)
        .doesNotHaveDuplicates();
  }
}
