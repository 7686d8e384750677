package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.HashSet;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingContext;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.WithdrawPermission;

/** A gateway that does not withdraw the booking that a move has left, and may even redeem it. */
final class KeepsOldBookings extends Planted {
  private final boolean redeems;
  private final Set<String> kept = new HashSet<>();

  KeepsOldBookings(Component sound, boolean redeems) {
    super(sound);
    this.redeems = redeems;
  }

  @Override
  public void onMessage(Address from, Message message, Context context) {
    if (message instanceof RedeemPermission old && from.role() == Address.Role.GATEWAY) {
      // This is the DVE Manager's share of the fault. A site takes a permission only from it.
      context.send(Address.site(old.getPermission().getSite()), old);
    } else {
      inner.onMessage(from, message, faulty(context));
    }
  }

  @Override
  public void onWake(Context context) {
    inner.onWake(faulty(context));
  }

  private Context faulty(Context context) {
    return new ForwardingContext(context) {
      @Override
      public void record(Message event) {
        host.record(event);
        if (event instanceof MoveCompleted moved) {
          kept.addAll(moved.getOldPartIdsList());
        } else if (redeems
            && event instanceof LoanGranted granted
            && kept.contains(granted.getPermission().getId())) {
          redeem(granted.getPermission());
        }
      }

      private void redeem(Permission permission) {
        host.send(
            Address.manager(permission.getHolder()),
            RedeemPermission.newBuilder().setPermission(permission).setRunMs(1000).build());
      }

      @Override
      public void send(Address to, Message message) {
        if (!(message instanceof WithdrawPermission withdrawal
            && kept.contains(withdrawal.getId()))) {
          host.send(to, message);
        }
      }
    };
  }
}
