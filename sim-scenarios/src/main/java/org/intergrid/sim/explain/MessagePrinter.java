package org.intergrid.sim.explain;

/** Writes rows as they come, and keeps none. */
interface MessagePrinter {
  void print(MessageRow row);

  /** Writes out whatever it has held back. */
  default void flush() {}
}
