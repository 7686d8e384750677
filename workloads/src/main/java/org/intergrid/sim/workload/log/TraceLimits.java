package org.intergrid.sim.workload.log;

/**
 * What a log may not exceed. Each is far above real use, and docs/reference/workloads.md lists
 * them.
 */
public final class TraceLimits {
  public static final int LINE_BYTES = 1 << 20;
  static final long TEXT_BYTES = 8L << 30;

  /**
   * The most that a packed log may expand. Real ones expand 5 to 30 times, and small files are
   * exempt.
   */
  static final int EXPANSION = 250;

  static final long EXPANSION_FREE_BYTES = 128L << 20;
  static final int PACKING_LAYERS = 2;

  /** {@code xz -9} needs 65 MiB. */
  static final int XZ_MEMORY_KIB = 100 << 10;

  public static final long RECORDS = 50_000_000;
  static final int PARTITIONS = 50_000;
  static final int NAME_CHARS = 1000;
  static final int PARTITION_NAME_CHARS = 200;
  public static final int COLUMNS = 1000;
  public static final int RECORD_LINES = 1000;

  static final long MEMORY_BYTES = 1L << 56;

  /** Of one job or profile in JSON, apart from its steps and its lists of numbers. */
  public static final int JSON_VALUES = 100_000;

  public static final int JSON_DEPTH = 100;

  private TraceLimits() {}
}
