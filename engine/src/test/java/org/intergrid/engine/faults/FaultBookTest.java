package org.intergrid.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.protobuf.Message;
import java.util.stream.Stream;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.MessageSetAside;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FaultBookTest {
  private static final String SENDER = "gateway:a";

  static Stream<Arguments> messagesAboutOneThing() {
    Permission permission = Permission.newBuilder().setId("p").build();
    Message withdrawal = WithdrawPermission.newBuilder().setId("p").build();
    Message grant = DemandGranted.newBuilder().setDemandId("d").addPermissions(permission).build();
    return Stream.of(
        arguments(ConfirmSlots.newBuilder().setId("p").build(), withdrawal),
        arguments(PermissionNotice.newBuilder().setPermission(permission).build(), withdrawal),
        arguments(PermissionGranted.newBuilder().setPermission(permission).build(), withdrawal),
        arguments(grant, withdrawal),
        arguments(grant, DemandRefused.newBuilder().setDemandId("d").build()));
  }

  @ParameterizedTest
  @MethodSource("messagesAboutOneThing")
  void aMessageWaitsOnlyForItsSendersEarlierOneAboutTheSameThing(Message earlier, Message later) {
    FaultBook book = new FaultBook();
    book.apply(
        MessageSetAside.newBuilder().setSender(SENDER).setMessage(Wire.pack(earlier)).build());

    assertThat(book.holdsBack(SENDER, later, 1)).isTrue();
    assertThat(book.holdsBack("gateway:b", later, 1)).isFalse();
    assertThat(book.holdsBack(SENDER, WithdrawPermission.newBuilder().setId("q").build(), 1))
        .isFalse();
  }
}
