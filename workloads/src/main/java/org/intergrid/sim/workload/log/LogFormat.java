package org.intergrid.sim.workload.log;

import java.io.IOException;

/** A way of writing a log. One instance reads one file. */
public interface LogFormat {
  /** Reads all the lines that are left. */
  TraceLog read(Lines lines, LogBuilder log) throws IOException;
}
