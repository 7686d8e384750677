package org.intergrid.gateway.inventory;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.Shortfall;
import org.jspecify.annotations.Nullable;

/**
 * Sends promises, grants, refusals and releases back to whoever asked for a permission. If this
 * gateway asked, the reply is queued for its own negotiation, which therefore treats the grid's own
 * sites just as it treats a lender's.
 */
public final class BorrowerReplies {
  private final Deque<Message> own = new ArrayDeque<>();

  /** Sends a reply to a borrower. An empty name stands for this gateway. */
  public void send(String borrower, Message message, Context context) {
    if (borrower.isEmpty()) {
      own.add(message);
    } else {
      context.send(Address.gateway(borrower), message);
    }
  }

  public void refuse(String borrower, String id, Shortfall shortfall, Context context) {
    send(
        borrower,
        PermissionRefused.newBuilder().setId(id).setShortfall(shortfall).build(),
        context);
  }

  /** The next reply to this gateway itself. The queue is empty again when a decision ends. */
  public @Nullable Message poll() {
    return own.poll();
  }
}
