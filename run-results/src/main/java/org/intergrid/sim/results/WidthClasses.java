package org.intergrid.sim.results;

/** Classes of jobs by the slots that they asked for: 1, 2, 3-4, 5-8 and so on, numbered from 0. */
public final class WidthClasses {
  public static final int COUNT = Integer.SIZE;

  private WidthClasses() {}

  public static int classOf(int slots) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, slots) - 1);
  }

  public static long least(int widthClass) {
    return most(widthClass) / 2 + 1;
  }

  public static long most(int widthClass) {
    return 1L << widthClass;
  }

  /** As in the key of its group. */
  public static String name(int widthClass) {
    long least = least(widthClass);
    return least == most(widthClass) ? Long.toString(least) : least + "-" + most(widthClass);
  }
}
