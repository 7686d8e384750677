package org.intergrid.sim.suite;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * How one scenario fared as a test.
 *
 * @param problems a line for each reason that it did not pass
 * @param warnings they do not fail it
 * @param expectations how many were checked
 */
public record TestResult(
    Path file,
    TestStatus status,
    List<String> problems,
    List<String> warnings,
    int expectations,
    Duration took) {
  /** JUnit tells a test that found something wrong from one that could not be run. */
  public enum TestStatus {
    PASSED,
    FAILED,
    BROKEN
  }
}
