package org.intergrid.gateway.policy;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * The peer selection that learns what each lender's quotes are worth. A quote rests on estimates,
 * so a lender whose users overestimate more starts work sooner than it says.
 */
public final class LearningPeer implements PeerSelection {
  /** A quote of so short a wait teaches nothing. */
  private static final long LEAST_WAIT_MS = Times.MINUTE;

  /** No grid has a name like either of these. */
  private static final String OWN_SITES = "(own)";

  private static final String ANY_LENDER = "(any)";

  private final double weight;
  private @Nullable PolicyContext context;

  public LearningPeer() {
    this(0.05);
  }

  private LearningPeer(double weight) {
    this.weight = weight;
  }

  @Override
  public String name() {
    return "learning";
  }

  @Override
  public String summary() {
    return "Scales each quoted wait by how that lender's real waits have compared with its quotes, and takes the least.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter("weight", "5%", "how much each new wait counts, against all before it"));
  }

  @Override
  public PeerSelection with(Parameters values) {
    return new LearningPeer(values.share("weight"));
  }

  @Override
  public void attach(PolicyContext attached) {
    context = attached;
  }

  @Override
  public void onStart(Work work) {
    boolean ownRequest = work.via().equals(context().grid());
    if (ownRequest
        && work.promisedMs() != Times.NEVER
        && work.promisedMs() - work.submitMs() >= LEAST_WAIT_MS) {
      learn(key(work.lender()), work);
      learn(ANY_LENDER, work);
    }
  }

  /** Keeps two fading sums, of real and of quoted waits, so that long waits count for more. */
  private void learn(String key, Work work) {
    List<Double> sums = memory().getNumbers(key);
    double real = sums.isEmpty() ? 0 : sums.get(0) * (1 - weight);
    double quoted = sums.isEmpty() ? 0 : sums.get(1) * (1 - weight);
    memory()
        .putNumbers(
            key, List.of(real + work.waitMs(), quoted + (work.promisedMs() - work.submitMs())));
  }

  @Override
  public Candidate choose(List<Candidate> candidates, Choice choice) {
    Comparator<Candidate> order =
        Comparator.comparingDouble(candidate -> expectedWaitMs(candidate, choice.nowMs()));
    return Preferences.first(candidates, order.thenComparing(Preferences.EARLIEST), choice);
  }

  /** A lender that has not been tried is taken to be like the others. */
  private double expectedWaitMs(Candidate candidate, long nowMs) {
    List<Double> sums = memory().getNumbers(key(candidate.lender()));
    sums = sums.isEmpty() ? memory().getNumbers(ANY_LENDER) : sums;
    long quotedMs = candidate.startMs() - nowMs;
    // Only the part of a wait that was long enough to teach anything is scaled.
    return sums.isEmpty() || quotedMs <= LEAST_WAIT_MS
        ? quotedMs
        : LEAST_WAIT_MS + (quotedMs - LEAST_WAIT_MS) * sums.get(0) / sums.get(1);
  }

  private static String key(String lender) {
    return lender.isEmpty() ? OWN_SITES : lender;
  }

  private Memory memory() {
    return context().memory();
  }

  private PolicyContext context() {
    return Objects.requireNonNull(context);
  }
}
