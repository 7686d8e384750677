package org.intergrid.gateway;

import com.google.protobuf.Message;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingContext;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.WorkAwaited;
import org.intergrid.protocol.wire.WorkBegun;

/**
 * Tells a gateway's policies when the work under each permission begins and ends. A gateway hears
 * nothing of a redemption, so work counts as begun at its permission's time.
 */
final class WorkReports {
  private final GatewayState state;
  private final GatewayView view;
  private final GatewayPolicies policies;

  WorkReports(GatewayState state, GatewayView view, GatewayPolicies policies) {
    this.view = view;
    this.state = state;
    this.policies = policies;
  }

  /** A context that reports on what a decision records, or the same one if no policy would hear. */
  Context watching(Context context) {
    if (state.settings.name().isEmpty()
        || (policies.observers().isEmpty() && !state.policies.tracksUsage())) {
      return context;
    }
    return new ForwardingContext(context) {
      @Override
      public void record(Message event) {
        if (event instanceof PermissionReleased released && released.getSlotsLeft() == 0) {
          end(released, host);
          return;
        }
        host.record(event);
        if (event instanceof PermissionIssued issued) {
          await(issued.getPermission(), host);
        } else if (event instanceof LoanGranted granted) {
          await(granted.getPermission(), host);
        }
      }
    };
  }

  private void await(Permission permission, Context context) {
    long startMs = GatewayView.startMs(permission, state.settings);
    context.record(
        WorkAwaited.newBuilder()
            .setId(permission.getId())
            .setGrid(permission.getHolder())
            .setUser(permission.getUser())
            .setSlots(permission.getSlots())
            .setStartMs(startMs)
            .build());
    if (startMs <= context.nowMs()) {
      begin(permission.getId(), context);
    }
  }

  void begin(String id, Context context) {
    context.record(WorkBegun.newBuilder().setId(id).build());
    Work work = view.work(id, true);
    if (work != null) {
      policies.observers().onStart(work);
    }
  }

  private void end(PermissionReleased released, Context context) {
    WorkAwaited awaited = state.work.find(released.getId());
    boolean ran = released.getUsedSlotMs() > 0;
    if (awaited != null && ran && !awaited.getBegun() && awaited.getStartMs() <= context.nowMs()) {
      begin(released.getId(), context);
      awaited = state.work.find(released.getId());
    }
    Work work = awaited == null ? null : view.work(released.getId(), awaited.getBegun());
    context.record(released);
    if (work != null && awaited != null) {
      long endMs = WorkBook.endMs(awaited, released, context.nowMs());
      policies
          .observers()
          .onEnd(new EndedWork(work, endMs, EndedWork.Ending.of(released.getCause())));
    }
  }
}
