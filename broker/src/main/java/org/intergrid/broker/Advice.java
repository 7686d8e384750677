package org.intergrid.broker;

import java.util.List;
import java.util.Optional;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.JobMatched;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.broker.wire.MatchJob;
import org.intergrid.broker.wire.MatchedQueue;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SiteStanding;

/** Makes and reads the messages by which one broker finds queues for another's job. */
public final class Advice {
  private Advice() {}

  /** What a job's home asks. The adviser learns nothing of the program or of its files. */
  public static MatchJob.Builder question(PlaceJob placing) {
    JobOrder order = placing.getOrder();
    JobDescription job = order.getDescription();
    return MatchJob.newBuilder()
        .setDveId(placing.getDveId())
        .setAttempt(placing.getAttempt())
        .setNeeds(
            JobDescription.newBuilder()
                .setSlots(job.getSlots())
                .setWallMs(job.getWallMs())
                .setMemoryBytes(job.getMemoryBytes())
                .setArchitecture(job.getArchitecture())
                .setOperatingSystem(job.getOperatingSystem())
                .addAllCandidates(job.getCandidatesList())
                .addAllInputData(job.getInputDataList())
                .setClassAd(job.getClassAd()))
        .setUser(order.getUser())
        .setSimulated(order.hasRunMs())
        .setInputBytes(order.getInputsList().stream().mapToLong(SandboxFile::getSizeBytes).sum())
        .addAllShunned(placing.getShunnedList())
        .addAllExcluded(placing.getExcludedList());
  }

  /** The job as its adviser matches it. */
  public static PlaceJob jobOf(String home, MatchJob question, BrokerConfig adviser) {
    // Another deployment chooses its users' names, so they must not pass for users of this one.
    String user = question.getUser() + (isRemote(home, adviser) ? "@" + home : "");
    JobOrder.Builder order =
        JobOrder.newBuilder()
            .setId(question.getDveId())
            .setDescription(question.getNeeds())
            .setUser(user);
    return PlaceJob.newBuilder()
        .setOrder(question.getSimulated() ? order.setRunMs(0) : order)
        .setDveId(question.getDveId())
        .setAttempt(question.getAttempt())
        .setHome(home)
        .addAllShunned(question.getShunnedList())
        .addAllExcluded(question.getExcludedList())
        .build();
  }

  /** Why an adviser will not match a job at all, if it will not. */
  public static Optional<String> objection(String home, MatchJob question, BrokerConfig adviser) {
    if (question.getUncontracted()) {
      return Optional.of("it has no contract to lend to " + home);
    } else if (isRemote(home, adviser)
        && !question.getSimulated()
        && question.getInputBytes() > adviser.getInputQuotaBytes()) {
      return Optional.of(
          "the input passes its input-quota of " + adviser.getInputQuotaBytes() + " bytes");
    }
    return Optional.empty();
  }

  /** Those of an adviser's sites that it may name. A loan crosses one border, and ends there. */
  public static List<SiteStanding> sitesFor(
      String home, List<SiteStanding> sites, BrokerConfig adviser) {
    return isRemote(home, adviser)
        ? sites.stream()
            .filter(site -> Address.gridOf(site.getSite()).equals(adviser.getGrid()))
            .toList()
        : sites;
  }

  private static boolean isRemote(String home, BrokerConfig adviser) {
    return !adviser.getGridsList().contains(home);
  }

  /**
   * The chosen broker's queues, and after them those of another that would cost the job nothing: no
   * time, no input and no retry. The job then takes whichever site comes free first.
   */
  static JobMatched withSpareQueues(JobMatched chosen, JobMatched spare) {
    MatchedQueue best = chosen.getQueues(0);
    return chosen.toBuilder()
        .addAllQueues(
            spare.getQueuesList().stream()
                .filter(
                    queue ->
                        (queue.getMaxTimeMs() == 0 || queue.getMaxTimeMs() >= chosen.getWallMs())
                            && queue.getDataCount() >= best.getDataCount()
                            && (!queue.getShunned() || best.getShunned()))
                .toList())
        .build();
  }
}
