package org.intergrid.rma.assertions;

import com.google.protobuf.Message;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.AssertionState;
import org.intergrid.protocol.wire.AssertionStateOrBuilder;
import org.intergrid.protocol.wire.QueryReceived;
import org.intergrid.protocol.wire.RegistrationEnded;

/** A site's latest assertion, what became of it, and when the next is due. */
public final class AssertionBook {
  private static final int REFRESHES_PER_HORIZON = 32;

  private AssertionState.Builder state = AssertionState.newBuilder();
  private AssertionPhase phase = AssertionPhase.NONE;
  private long nextWakeMs = Times.NEVER;

  /** Whether the next change of the local plan must be noted, so that it is published. */
  private boolean watchingPlan;

  private boolean openQuery;

  AssertionStateOrBuilder state() {
    return state;
  }

  AssertionPhase phase() {
    return phase;
  }

  public long nextWakeMs() {
    return nextWakeMs;
  }

  /** Whether the site publishes nothing, and has yet to answer its gateway's last query. */
  boolean hasOpenQuery() {
    return openQuery;
  }

  public void planChanged(long atMs) {
    if (watchingPlan) {
      state.setChangedMs(atMs);
      deriveWake();
    }
  }

  /** Returns whether the event was about an assertion. */
  public boolean apply(Message event) {
    if (event instanceof AssertionIssued issued) {
      state
          .setLatest(issued)
          .setSerial(issued.getAssertion().getSerial())
          .clearRetryAtMs()
          .clearChangedMs();
      enter(AssertionPhase.AWAITING_ANSWER);
    } else if (event instanceof RegistrationEnded ended) {
      if (ended.hasRetryAtMs()) {
        state.setRetryAtMs(ended.getRetryAtMs()).setFailures(state.getFailures() + 1);
        enter(AssertionPhase.FAILED);
      } else {
        state.setRegistrationId(ended.getRegistrationId()).setFailures(0);
        enter(AssertionPhase.REGISTERED);
      }
    } else if (event instanceof QueryReceived received) {
      state.setAsked(received.getQuery().getNumber());
      deriveWake();
    } else {
      return false;
    }
    return true;
  }

  private void enter(AssertionPhase next) {
    phase =
        AssertionPhase.TRANSITIONS.move(state.getLatest().getAssertion().getSite(), phase, next);
    state.setAwaiting(next == AssertionPhase.AWAITING_ANSWER);
    deriveWake();
  }

  private void deriveWake() {
    AssertionIssued latest = state.getLatest();
    Assertion assertion = latest.getAssertion();
    openQuery =
        assertion.hasOnRequest() && assertion.getOnRequest().getAnswered() != state.getAsked();
    watchingPlan = latest.getPeriodMs() > 0 && !state.hasChangedMs();
    nextWakeMs =
        switch (phase) {
          case NONE -> Times.NEVER;
          case AWAITING_ANSWER -> latest.getAssertion().getAnswerByMs();
          case REGISTERED -> nextAssertionMs(latest);
          case FAILED -> state.getRetryAtMs();
        };
  }

  private long nextAssertionMs(AssertionIssued latest) {
    Assertion assertion = latest.getAssertion();
    if (assertion.getCapacity() == 0) {
      // The site has withdrawn, so there is nothing to renew.
      return Times.NEVER;
    }
    long dueMs = Assertions.renewalMs(assertion);
    if (latest.getPeriodMs() > 0) {
      // An unchanged plan is not published every period, only often enough to keep its horizon.
      long sinceMs = Math.max(0, assertion.getStartMs());
      long staleMs = sinceMs + 1 + (assertion.getEndMs() - sinceMs) / REFRESHES_PER_HORIZON;
      dueMs = Math.min(dueMs, Times.roundUp(staleMs, latest.getPeriodMs()));
    }
    if (latest.getEveryPeriod() || state.hasChangedMs()) {
      long afterMs = assertion.getStartMs() + 1;
      long fromMs = latest.getEveryPeriod() ? afterMs : Math.max(afterMs, state.getChangedMs());
      dueMs = Math.min(dueMs, Times.roundUp(fromMs, latest.getPeriodMs()));
    }
    return dueMs;
  }

  public AssertionState snapshot() {
    return state.build();
  }

  public void restore(AssertionState snapshot) {
    state = snapshot.toBuilder();
    phase = AssertionPhase.of(snapshot);
    deriveWake();
  }
}
