package org.intergrid.protocol.time;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.intergrid.protocol.wire.Steps;

/** Gives a profile and its plain oracle the same history, through both of the profile's forms. */
class SlotProfileScaleTest {
  private SplittableRandom random = new SplittableRandom(0);
  private SlotProfile tuned = new SlotProfile(0);
  private PlainProfile plain = new PlainProfile(0);
  private long nowMs;
  private long horizonMs;
  private int widest;

  @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
  void aFewStepsAnswerAsTheOracleDoes(@ForAll long seed) {
    begin(seed, 60);
    live(200, 1);
  }

  @Property(tries = 30, seed = "4", shrinking = ShrinkingMode.OFF)
  void hundredsOfStepsAnswerAsTheOracleDoes(@ForAll long seed) {
    begin(seed, 400);
    live(300, 1);
  }

  @Property(tries = 12, seed = "2", shrinking = ShrinkingMode.OFF)
  void thousandsOfStepsAnswerAsTheOracleDoesWhileTheyComeAndGo(@ForAll long seed) {
    begin(seed, 20_000);
    live(3000, 1);
    assertTrue(tuned.steps(nowMs, Times.NEVER).getAtMsCount() > 1000, "the tree is in use");
    live(2000, 40);
    while (nowMs < 3 * horizonMs) {
      forget(horizonMs / 50);
      ask();
    }
    compareWhole(tuned, plain);
  }

  @Property(tries = 6, seed = "3", shrinking = ShrinkingMode.OFF)
  void stepsThatAreAddedInOrderAndTakenBackLeaveNothing(@ForAll long seed) {
    begin(seed, 12_000);
    Steps.Builder steps = Steps.newBuilder();
    for (long atMs = 0; atMs < horizonMs; atMs += random.nextInt(1, 8)) {
      steps.addAtMs(atMs).addSlots(random.nextInt(widest + 1));
    }
    Steps all = steps.addAtMs(horizonMs).addSlots(0).build();
    compareWhole(SlotProfile.of(all), PlainProfile.of(all));
    for (int sign : new int[] {-1, 1}) {
      tuned.add(all, sign);
      plain.add(all, sign);
      for (int i = 0; i < 1000; i++) {
        ask();
      }
    }
    assertEquals(Times.NEVER, tuned.nextChange(0));
  }

  private void begin(long seed, long spanMs) {
    random = new SplittableRandom(seed);
    widest = new int[] {2, 10, 1000}[random.nextInt(3)];
    tuned = new SlotProfile(widest);
    plain = new PlainProfile(widest);
    nowMs = 0;
    horizonMs = spanMs;
  }

  private void live(int changes, long paceMs) {
    for (int i = 0; i < changes; i++) {
      long startMs = time() - random.nextInt(3);
      long endMs = Times.plus(startMs, span());
      int delta = random.nextInt(-widest, widest + 1);
      add(startMs, endMs, delta);
      ask();
      if (endMs - startMs > 40 || random.nextInt(8) == 0) {
        ask();
        add(startMs, endMs, -delta);
      }
      ask();
      if (random.nextInt(4) == 0) {
        forget(random.nextLong(paceMs + 1));
      }
      if (random.nextInt(changes / 4) == 0) {
        copyAndCombine();
      }
    }
    compareWhole(tuned, plain);
  }

  private void add(long startMs, long endMs, int delta) {
    tuned.add(startMs, endMs, delta);
    plain.add(startMs, endMs, delta);
  }

  private void forget(long byMs) {
    nowMs += byMs;
    tuned.forget(nowMs);
    plain.forget(nowMs);
  }

  private void ask() {
    long atMs = random.nextBoolean() ? nowMs : time();
    long spanMs = span();
    long endMs = Times.plus(atMs, Math.max(1, spanMs));
    long heldMs = time();
    int slots = random.nextInt(-widest, 3 * widest);
    assertEquals(plain.at(atMs), tuned.at(atMs));
    assertEquals(plain.min(atMs, endMs), tuned.min(atMs, endMs));
    assertEquals(plain.fits(atMs, endMs, slots), tuned.fits(atMs, endMs, slots));
    assertEquals(plain.nextChange(atMs), tuned.nextChange(atMs));
    assertEquals(plain.firstAtLeast(atMs, slots), tuned.firstAtLeast(atMs, slots));
    assertEquals(plain.firstBelow(atMs, slots), tuned.firstBelow(atMs, slots));
    assertEquals(plain.earliestFit(atMs, spanMs, slots), tuned.earliestFit(atMs, spanMs, slots));
    assertEquals(
        Math.min(heldMs + 1, plain.earliestFit(atMs, spanMs, slots)),
        Math.min(heldMs + 1, tuned.earliestFitBy(atMs, heldMs, spanMs, slots)));
    assertEquals(
        plain.earliestMove(atMs, heldMs, spanMs, slots),
        tuned.earliestMove(atMs, heldMs, spanMs, slots));
  }

  private void copyAndCombine() {
    SlotProfile otherTuned = tuned;
    PlainProfile otherPlain = plain;
    tuned = tuned.copy();
    plain = plain.copy();
    for (int i = 0; i < 20; i++) {
      long startMs = time();
      otherTuned.add(startMs, startMs + 30, i - 10);
      otherPlain.add(startMs, startMs + 30, i - 10);
    }
    Steps other = otherTuned.steps(nowMs, nowMs + horizonMs / 2);
    for (int sign : new int[] {1, -1}) {
      tuned.add(other, sign);
      plain.add(other, sign);
      compareWhole(tuned, plain);
    }
    IntBinaryOperator join = random.nextBoolean() ? Math::min : (a, b) -> 2 * a - b;
    long fromMs = time();
    compareWhole(
        SlotProfile.combine(tuned, otherTuned, fromMs, join),
        PlainProfile.combine(plain, otherPlain, fromMs, join));
  }

  private void compareWhole(SlotProfile actual, PlainProfile expected) {
    compareUntil(Times.NEVER, actual, expected);
    compareUntil(time(), actual, expected);
  }

  private void compareUntil(long endMs, SlotProfile actual, PlainProfile expected) {
    Steps.Builder steps = Steps.newBuilder();
    int last = 0;
    for (long atMs = nowMs; atMs < endMs; atMs = expected.nextChange(atMs)) {
      assertEquals(expected.at(atMs), actual.at(atMs));
      assertEquals(expected.nextChange(atMs), actual.nextChange(atMs));
      if (Math.max(0, expected.at(atMs)) != last) {
        last = Math.max(0, expected.at(atMs));
        steps.addAtMs(atMs).addSlots(last);
      }
    }
    if (last != 0) {
      steps.addAtMs(endMs).addSlots(0);
    }
    assertEquals(steps.build(), actual.steps(nowMs, endMs));
  }

  private long time() {
    return nowMs + random.nextLong(horizonMs);
  }

  private long span() {
    return switch (random.nextInt(10)) {
      case 0 -> Times.NEVER;
      case 1 -> random.nextLong(horizonMs);
      case 2, 3 -> random.nextLong(200);
      default -> random.nextLong(20);
    };
  }
}
