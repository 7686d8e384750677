import java.util.List;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;

/**
 * Fair share by accounting periods: the user who has been charged least goes first. Work is charged
 * when it ends, and each new period halves all charges.
 */
public final class FairShare implements QueueOrder {
  private final long periodMs;
  private PolicyContext context;

  /** InterGrid makes the policy with this, and then calls {@link #with} and {@link #attach}. */
  public FairShare() {
    this(0);
  }

  private FairShare(long periodMs) {
    this.periodMs = periodMs;
  }

  @Override
  public String name() {
    return "least-charged";
  }

  @Override
  public String summary() {
    return "First the user whose ended work has lately cost the least slot time.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(new Parameter("period", "1d", "how often all charges are halved"));
  }

  @Override
  public QueueOrder with(Parameters values) {
    return new FairShare(values.durationMs("period"));
  }

  @Override
  public void attach(PolicyContext context) {
    this.context = context;
  }

  @Override
  public RankBasis basis() {
    return RankBasis.USER;
  }

  @Override
  public double rank(WaitingWork work) {
    Memory memory = context.memory();
    long periodsAgo = period() - memory.getLong("period/" + account(work), period());
    return memory.getDouble("charge/" + account(work), 0) * StrictMath.pow(0.5, periodsAgo);
  }

  @Override
  public void onEnd(EndedWork ended) {
    WaitingWork work = ended.work();
    double charge = rank(work) + (double) work.slots() * ended.runMs();
    context.memory().putDouble("charge/" + account(work), charge);
    context.memory().putLong("period/" + account(work), period());
  }

  private long period() {
    return context.nowMs() / periodMs;
  }

  private static String account(WaitingWork work) {
    return work.grid() + "/" + work.user();
  }
}
