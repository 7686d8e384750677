package org.intergrid.rma;

import com.google.protobuf.Message;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.AssertionState;
import org.intergrid.protocol.wire.AssertionStateOrBuilder;
import org.intergrid.protocol.wire.RegistrationEnded;

/** A site's latest assertion, what became of it, and when the next is due. */
final class AssertionBook {
  private static final int REFRESHES_PER_HORIZON = 32;

  private AssertionState.Builder state = AssertionState.newBuilder();
  private long nextWakeMs = Times.NEVER;
  private boolean watchingPlan;

  AssertionStateOrBuilder state() {
    return state;
  }

  long nextWakeMs() {
    return nextWakeMs;
  }

  void planChanged(long atMs) {
    if (watchingPlan) {
      state.setChangedMs(atMs);
      derive();
    }
  }

  /** Returns whether the event was about an assertion. */
  boolean apply(Message event) {
    if (event instanceof AssertionIssued issued) {
      state
          .setLatest(issued)
          .setSerial(issued.getAssertion().getSerial())
          .setAwaiting(true)
          .clearRetryAtMs()
          .clearChangedMs();
    } else if (event instanceof RegistrationEnded ended) {
      state.setAwaiting(false);
      if (ended.hasRetryAtMs()) {
        state.setRetryAtMs(ended.getRetryAtMs()).setFailures(state.getFailures() + 1);
      } else {
        state.setRegistrationId(ended.getRegistrationId()).setFailures(0);
      }
    } else {
      return false;
    }
    derive();
    return true;
  }

  private void derive() {
    AssertionIssued latest = state.getLatest();
    Assertion assertion = latest.getAssertion();
    watchingPlan = latest.getPeriodMs() > 0 && !state.hasChangedMs();
    if (state.getAwaiting()) {
      nextWakeMs = assertion.getAnswerByMs();
    } else if (state.hasRetryAtMs()) {
      nextWakeMs = state.getRetryAtMs();
    } else if (assertion.getCapacity() == 0) {
      nextWakeMs = Times.NEVER;
    } else {
      nextWakeMs = Assertions.renewalMs(assertion);
      if (latest.getPeriodMs() > 0) {
        // An unchanged plan is not published every period, only often enough to keep its horizon.
        long sinceMs = Math.max(0, assertion.getStartMs());
        long staleMs = sinceMs + 1 + (assertion.getEndMs() - sinceMs) / REFRESHES_PER_HORIZON;
        nextWakeMs = Math.min(nextWakeMs, Times.roundUp(staleMs, latest.getPeriodMs()));
      }
      if (latest.getEveryPeriod() || state.hasChangedMs()) {
        long afterMs = assertion.getStartMs() + 1;
        long fromMs = latest.getEveryPeriod() ? afterMs : Math.max(afterMs, state.getChangedMs());
        nextWakeMs = Math.min(nextWakeMs, Times.roundUp(fromMs, latest.getPeriodMs()));
      }
    }
  }

  AssertionState snapshot() {
    return state.build();
  }

  void restore(AssertionState snapshot) {
    state = snapshot.toBuilder();
    derive();
  }
}
