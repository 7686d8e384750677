package org.intergrid.rma.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.rma.policy.ReservingSite.Work;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conservative backfilling against the textbook rule, within its bounds and beyond them. */
class ConservativeTest {
  private static final int SLOTS = 16;

  /** Every waiting job is looked at after every end. */
  private static final class Textbook implements LocalScheduler {
    @Override
    public String name() {
      return "textbook";
    }

    @Override
    public String summary() {
      return "The oracle.";
    }

    @Override
    public void onArrival(Job job, Site site) {
      site.reserve(job, site.earliestStart(job));
    }

    @Override
    public void onChange(Site site) {
      for (Job job : site.queue()) {
        if (job.reservedMs() > site.nowMs()) {
          site.reserve(job, site.earliestStart(job));
        }
      }
    }
  }

  /** About twice the work that the site can do, with estimates of up to five times the run. */
  private static List<Work> overload(long seed, int jobs, long longestRunMs) {
    Random random = new Random(seed);
    List<Work> work = new ArrayList<>();
    long atMs = 0;
    for (int i = 0; i < jobs; i++) {
      atMs += random.nextLong(longestRunMs / 4);
      long runMs = 1 + random.nextLong(longestRunMs);
      work.add(new Work(atMs, 1 + random.nextInt(SLOTS), runMs, runMs * (1 + random.nextInt(5))));
    }
    return work;
  }

  private static ReservingSite asTheTextbook(List<Work> work) {
    ReservingSite site = new ReservingSite(new Conservative(), SLOTS, work);
    assertThat(site.startsMs).isEqualTo(new ReservingSite(new Textbook(), SLOTS, work).startsMs);
    return site;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aLongQueueOfNearJobsStartsExactlyAsByTheTextbook(long seed) {
    assertThat(asTheTextbook(overload(seed, 500, 10 * MINUTE)).longestQueue)
        .isGreaterThan(2 * Conservative.HEAD_JOBS);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void soDoesAShortQueueHoweverFarItReaches(long seed) {
    assertThat(asTheTextbook(overload(seed, Conservative.HEAD_JOBS, 10 * DAY)).furthestPromiseMs)
        .isGreaterThan(2 * Conservative.NEAR_MS);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aDistantBacklogWaitsAboutAsLongForFarFewerSearches(long seed) {
    List<Work> work = overload(seed, 1200, DAY);
    ReservingSite bounded = new ReservingSite(new Conservative(), SLOTS, work);
    ReservingSite textbook = new ReservingSite(new Textbook(), SLOTS, work);

    assertThat(totalWaitMs(bounded, work))
        .isCloseTo(totalWaitMs(textbook, work), withinPercentage(10));
    assertThat(bounded.searches).isLessThan(textbook.searches / 2);
  }

  private static long totalWaitMs(ReservingSite site, List<Work> work) {
    return IntStream.range(0, work.size())
        .mapToLong(i -> site.startsMs[i] - work.get(i).submitMs())
        .sum();
  }

  @Test
  void fourTimesTheBacklogTakesAboutFourTimesTheSearches() {
    long few = new ReservingSite(new Conservative(), SLOTS, overload(1, 800, DAY)).searches;
    long many = new ReservingSite(new Conservative(), SLOTS, overload(1, 3200, DAY)).searches;
    assertThat(many).isLessThan(5 * few);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void aDistantJobTakesSlotsThatComeFreeAtOnce(long endS) {
    List<Work> work = new ArrayList<>();
    work.add(new Work(0, SLOTS - 1, DAY, DAY));
    work.add(new Work(0, 1, endS * SECOND, DAY));
    work.addAll(Collections.nCopies(200, new Work(0, SLOTS, DAY, DAY)));
    work.add(new Work(0, 1, HOUR, HOUR));

    assertThat(new ReservingSite(new Conservative(), SLOTS, work).startsMs[work.size() - 1])
        .isEqualTo(endS * SECOND);
  }
}
