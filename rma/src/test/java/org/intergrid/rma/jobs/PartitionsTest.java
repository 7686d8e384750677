package org.intergrid.rma.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;
import static org.intergrid.rma.SiteFixture.window;

import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A site of 8 slots. Unless a test says otherwise, 4 are the grid's and 4 are for local jobs. */
class PartitionsTest {
  private static SiteFixture site(String scheduler, String... parameters) {
    return at2Minutes(
        localSite(8)
            .setScheduler(policy(scheduler))
            .setProvisioning(policy("partitions", parameters)));
  }

  private static SiteFixture at2Minutes(SiteConfig.Builder config) {
    SiteFixture site = registered(config);
    site.advanceTo(2 * MINUTE);
    return site;
  }

  /** The next publication, in the middle of each of the first hours. */
  private static List<Integer> published(SiteFixture site, int hours) {
    SlotProfile slots = SlotProfile.of(site.register().getSlots());
    return IntStream.range(0, hours).mapToObj(hour -> slots.at(hour * HOUR + HOUR / 2)).toList();
  }

  private static long startMinute(SiteFixture site, String id) {
    return site.awaitEnd(id).getStartMs() / MINUTE;
  }

  /** The grid runs on so many slots from minute 1 to minute 61. */
  private static SiteFixture leased(int slots, String scheduler, String stopLendingAbove) {
    SiteFixture site =
        registered(
            localSite(8)
                .setScheduler(policy(scheduler))
                .setProvisioning(policy("partitions", "stop-lending-above", stopLendingAbove)));
    assertThat(site.confirm(window("p", slots, MINUTE, 61 * MINUTE))).isTrue();
    site.lease(redemption(permission("p", slots).setFirm(false)).setRunMs(HOUR));
    site.advanceTo(2 * MINUTE);
    return site;
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs", "conservative"})
  void localJobsBorrowAnIdleGridsSlots(String scheduler) {
    SiteFixture site = site(scheduler);
    site.submit("own", 4, HOUR);
    site.submit("borrows", 4, HOUR);
    assertThat(startMinute(site, "borrows")).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs", "conservative"})
  void borrowingDoesNotDelayAGridBookingThatWaits(String scheduler) {
    SiteFixture site = site(scheduler);
    site.submit("own", 4, 3 * HOUR);
    assertThat(site.confirm(window("p", 4, HOUR, 2 * HOUR))).isTrue();
    site.submit("short", 4, 30 * MINUTE);
    site.submit("long", 4, 45 * MINUTE);
    assertThat(startMinute(site, "short")).isEqualTo(2);
    // No permission follows, so the hold lapses when it is due.
    assertThat(startMinute(site, "long")).isEqualTo(60);
  }

  @ParameterizedTest
  @CsvSource({"easy,2,2", "easy,3,61", "fcfs,3,61", "conservative,2,2", "conservative,3,61"})
  void theGridLendsOnlyUpToItsLoad(String scheduler, int leased, long startMinute) {
    SiteFixture site = leased(leased, scheduler, "50%");
    site.submit("own", 4, 3 * HOUR);
    site.submit("borrows", 1, HOUR);
    assertThat(startMinute(site, "borrows")).isEqualTo(startMinute);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs", "conservative"})
  void aJobThatIsWiderThanItsPartitionBorrowsUnderAnyLoad(String scheduler) {
    SiteFixture site = leased(3, scheduler, "50%");
    site.submit("wide", 5, HOUR);
    assertThat(startMinute(site, "wide")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"2,6", "3,4"})
  void localJobsLendOnlyUpToTheirLoad(int running, int forGrid) {
    SiteFixture site = site("easy", "stop-lending-above", "50%");
    site.submit("j", running, HOUR);
    assertThat(published(site, 2)).containsExactly(forGrid, 8);
    assertThat(site.confirm(window("q", forGrid + 1, 6 * MINUTE, HOUR))).isFalse();
    assertThat(site.confirm(window("p", forGrid, 6 * MINUTE, HOUR))).isTrue();
  }

  private static void backlog(SiteFixture site) {
    site.submit("running", 8, HOUR);
    for (int i = 1; i <= 4; i++) {
      site.submit("waiting" + i, 4, HOUR);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs", "conservative"})
  void aLocalBacklogWaitsInItsOwnPartition(String scheduler) {
    SiteFixture site = site(scheduler);
    backlog(site);
    assertThat(published(site, 6)).containsExactly(0, 4, 4, 4, 4, 8);
  }

  @Test
  void withoutPartitionsTheSameBacklogTakesTheWholeSite() {
    SiteFixture site = at2Minutes(localSite(8).setProvisioning(policy("estimates")));
    backlog(site);
    assertThat(published(site, 6)).containsExactly(0, 0, 0, 8, 8, 8);
  }

  @Test
  void preemptionOverridesThePartitions() {
    SiteFixture site =
        at2Minutes(localSite(8).setPreemption(true).setProvisioning(policy("partitions")));
    backlog(site);
    assertThat(published(site, 6)).containsExactly(0, 0, 0, 8, 8, 8);
  }

  @Test
  void onlyTheHeadOfTheQueueIsPlannedOnBorrowedSlots() {
    SiteFixture site = site("easy");
    site.submit("running", 8, HOUR);
    site.submit("head", 7, HOUR);
    site.submit("next", 7, HOUR);
    assertThat(published(site, 4)).containsExactly(0, 1, 4, 8);
  }

  @Test
  void aGridBacklogWaitsInItsOwnPartitionBehindItsFirstBorrower() {
    SiteFixture site = site("easy");
    assertThat(site.confirm(window("first", 8, 2 * HOUR, 3 * HOUR))).isTrue();
    assertThat(site.confirm(window("second", 8, 3 * HOUR, 4 * HOUR))).isFalse();
    assertThat(published(site, 5)).containsExactly(8, 8, 8, 4, 4);
    assertThat(site.confirm(window("second", 4, 3 * HOUR, 4 * HOUR))).isTrue();
    assertThat(site.confirm(window("before", 8, HOUR, 2 * HOUR))).isTrue();
  }

  @Test
  void theGridMayBorrowAgainOnceItsFirstBorrowerIsDue() {
    SiteFixture site = site("easy");
    site.confirm(window("first", 8, 11 * MINUTE, HOUR));
    assertThat(site.confirm(window("second", 8, HOUR, 2 * HOUR))).isFalse();
    assertThat(published(site, 2)).containsExactly(8, 4);
    assertThat(published(site, 2)).containsExactly(8, 4);
    assertThat(published(site, 2)).containsExactly(8, 8);
    assertThat(site.kit.nowMs() / MINUTE).isEqualTo(10);
  }

  /** Short and long jobs have 4 slots each. */
  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs"})
  void shortJobsAreNotHeldUpByABacklogOfLongOnes(String scheduler) {
    SiteFixture site = site(scheduler, "share", "0%", "split-at", "1h");
    site.submit("short0", 4, HOUR);
    for (int i = 1; i <= 3; i++) {
      site.submit("long" + i, 4, 10 * HOUR);
    }
    site.submit("short", 4, HOUR);
    assertThat(startMinute(site, "short")).isEqualTo(62);
    assertThat(startMinute(site, "long1")).isEqualTo(2);
    assertThat(startMinute(site, "long2")).isEqualTo(122);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs", "conservative"})
  void aPartitionsQueueKeepsTheSitesOrderAndWaitsInItsOwnSlots(String scheduler) {
    SiteFixture site =
        at2Minutes(
            localSite(8)
                .setScheduler(policy(scheduler))
                .setQueueOrder(policy("shortest-first"))
                .setProvisioning(policy("partitions")));
    site.submit("running", 8, HOUR);
    site.submit("long", 4, 3 * HOUR);
    site.submit("as long", 4, 3 * HOUR);
    site.submit("short", 4, HOUR);

    assertThat(published(site, 4)).containsExactly(0, 4, 4, 4);
    assertThat(startMinute(site, "short")).isEqualTo(62);
  }

  @Test
  void aReservationOnBorrowedSlotsIsKeptWhenTheLenderGetsWork() {
    SiteFixture site = site("conservative", "share", "0%", "split-at", "1h");
    site.submit("short0", 4, HOUR);
    site.submit("long1", 4, 10 * HOUR);
    site.advanceTo(3 * MINUTE);
    site.submit("long2", 4, 2 * HOUR);
    site.submit("long3", 4, 2 * HOUR);
    site.submit("short", 4, HOUR);
    assertThat(startMinute(site, "long2")).isEqualTo(62);
    assertThat(startMinute(site, "short")).isEqualTo(182);
  }

  @Test
  void theWideHeadsOfTwoPartitionsTakeTurnsByAge() {
    SiteFixture site = site("easy", "share", "0%", "split-at", "1h");
    site.submit("running", 8, HOUR);
    site.submit("long", 6, 2 * HOUR);
    site.submit("short", 6, HOUR);
    assertThat(startMinute(site, "long")).isEqualTo(62);
    assertThat(startMinute(site, "short")).isEqualTo(182);
  }
}
