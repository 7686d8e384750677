import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PricingPolicy;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Steps;

/** One policy of each other kind. A scenario calls each of them "own". */
public final class OtherPolicies {
  private OtherPolicies() {}

  public abstract static class Own<P> implements Policy<P> {
    @Override
    public String name() {
      return "own";
    }

    @Override
    public String summary() {
      return "From a plug-in.";
    }
  }

  public static final class NotThree extends Own<AdmissionPolicy> implements AdmissionPolicy {
    @Override
    public String refusal(Applicant applicant) {
      // This lets make.sh kill a run part of the way through.
      if (System.getenv("FIXTURE_SLOW") != null) {
        LockSupport.parkNanos(1_000_000_000);
      }
      return applicant.slots() == 3 ? "the plug-in refuses three slots" : null;
    }
  }

  public static final class LastSite extends Own<SiteSelection> implements SiteSelection {
    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return candidates.get(candidates.size() - 1);
    }
  }

  public static final class AnyPeer extends Own<PeerSelection> implements PeerSelection {
    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return candidates.get((int) (choice.random().getAsDouble() * candidates.size()));
    }
  }

  public static final class Dearest extends Own<PricingPolicy> implements PricingPolicy {
    @Override
    public long price(long minPrice, long maxPrice, double load) {
      return maxPrice;
    }
  }

  public static final class OneMore extends Own<ScalingPolicy> implements ScalingPolicy {
    @Override
    public long periodMs() {
      return 600_000;
    }

    @Override
    public int slots(int presentSlots, int runningTasks, int waitingTasks) {
      return waitingTasks > 0 ? presentSlots + 1 : presentSlots;
    }
  }

  public static final class AllButOne extends Own<ProvisioningPolicy>
      implements ProvisioningPolicy {
    @Override
    public boolean firm() {
      return false;
    }

    @Override
    public long horizonMs() {
      return 10 * Times.DAY;
    }

    @Override
    public long periodMs() {
      return 3_600_000;
    }

    @Override
    public int capacity(int slots) {
      return slots - 1;
    }

    @Override
    public Steps offer(long startMs, long endMs, int slots, Availability idle) {
      var offered = idle.copy();
      offered.add(startMs, endMs, -1);
      return offered.steps(startMs, endMs);
    }
  }
}
