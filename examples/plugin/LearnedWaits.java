import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.Work;

/** Learns from past waits: a request that must wait goes where waits have really been shortest. */
public final class LearnedWaits implements PeerSelection {
  private PolicyContext context;

  @Override
  public String name() {
    return "shortest-past-wait";
  }

  @Override
  public String summary() {
    return "A prompt start if there is one, and else the lender whose waits have lately been shortest.";
  }

  @Override
  public void attach(PolicyContext context) {
    this.context = context;
  }

  @Override
  public void onStart(Work work) {
    // A gateway also hears of the work that it runs for its peers.
    if (work.via().equals(context.grid())) {
      double meanMs = 0.8 * meanWaitMs(work.lender()) + 0.2 * work.waitMs();
      context.memory().putDouble("wait/" + work.lender(), meanMs);
    }
  }

  @Override
  public Candidate choose(List<Candidate> candidates, Choice choice) {
    Comparator<Candidate> byWait =
        Comparator.comparingDouble(
            each -> each.startMs() <= choice.soonMs() ? -1 : meanWaitMs(each.lender()));
    return Collections.min(candidates, byWait.thenComparingLong(Candidate::startMs));
  }

  /** A lender that has not been tried seems the best, so each is tried. */
  private double meanWaitMs(String lender) {
    return context.memory().getDouble("wait/" + lender, 0);
  }
}
