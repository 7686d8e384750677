import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.time.Times;

/** Plans the first few waiting jobs on a copy of the free slots, and starts those that are due. */
public final class PlanAhead implements LocalScheduler {
  private final int depth;

  public PlanAhead() {
    this(0);
  }

  private PlanAhead(int depth) {
    this.depth = depth;
  }

  @Override
  public String name() {
    return "plan-ahead";
  }

  @Override
  public String summary() {
    return "Plans the first few waiting jobs afresh at each change.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(new Parameter("depth", "2", "How many jobs it plans."));
  }

  @Override
  public LocalScheduler with(Parameters values) {
    return new PlanAhead(values.count("depth"));
  }

  @Override
  public void onChange(Site site) {
    var plan = site.free().copy();
    int waiting = 0;
    for (Job job : new ArrayList<Job>(site.queue())) {
      long startMs = plan.earliestFit(site.nowMs(), job.estimateMs(), job.slots());
      if (startMs != Times.NEVER) {
        plan.add(startMs, startMs + job.estimateMs(), -job.slots());
      }
      if (startMs == site.nowMs()) {
        site.start(job);
      } else if (++waiting == depth) {
        return;
      }
    }
  }
}
