package org.intergrid.cluster.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.cluster.live.Tallies.add;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.cluster.live.wire.Decisions;
import org.intergrid.cluster.live.wire.Recorded;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outage;
import org.junit.jupiter.api.Test;

class LiveEntityStateTest {
  private static final Address CLIENT = Address.client("test");

  private final LiveEntityState state =
      new LiveEntityState(Address.site("a/s"), new Tallies(), LiveClock.WALL);

  @Test
  void catchesUpWakeByWakeBeforeLaterInputAndNeverGoesBack() {
    state.advanceTo(0);
    state.deliver(CLIENT, Outage.newBuilder().setUntilMs(1000).build());
    state.takeRow(0);

    List<Decisions> rows = new ArrayList<>();
    while (!state.advanceTo(Times.HOUR + 500)) {
      rows.add(state.takeRow(0));
    }
    assertThat(state.advanceTo(Times.MINUTE)).isTrue();
    state.deliver(CLIENT, add(7));
    rows.add(state.takeRow(0));

    assertThat(rows).hasSizeGreaterThan(1);
    List<Long> times =
        rows.stream()
            .flatMap(row -> row.getEventsList().stream())
            .filter(recorded -> recorded.getEvent().getType().endsWith("Outage"))
            .map(Recorded::getAtMs)
            .toList();
    assertThat(times)
        .hasSize(3601)
        .isSorted()
        .startsWith(1000L, 2000L)
        .endsWith(Times.HOUR, Times.HOUR + 500);
    Map<Address, List<Message>> sent = new HashMap<>();
    state.outbox.drain(sent::put);
    assertThat(sent.get(Address.gateway("a"))).as("each frame once").hasSize(3600);
  }

  @Test
  void aLinkResendsOnceAfterAnOutageHoweverLong() {
    state.advanceTo(0);
    state.deliver(Address.gateway("a"), add(1));
    state.takeRow(1);

    state.advanceTo(Times.DAY);

    assertThat(state.takeRow(1).getEventsList())
        .extracting(recorded -> recorded.getEvent().getType())
        .containsExactly("intergrid.protocol.wire.FramesResent");
  }
}
