package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's pandas code, on the results of the commands that stand above it. */
class ManualPandasTest {
  private static final Pattern PYTHON_BLOCK = Pattern.compile("(?ms)^```python\\n(.*?)^```");

  /** What the manual's code has worked out from the rows is what the summaries say. */
  private static final String CHECKS =
      """
      from numpy.testing import assert_allclose
      assert len(p95) == 4
      for grid in p95.index:
          metrics = groups.loc["grid:" + grid]
          assert_allclose(metrics.p95_wait, p95[grid], rtol=0.004)
          assert_allclose(metrics.lent_slot_seconds, lent[grid], rtol=1e-9)
          assert_allclose(changes.mean_wait_after["grid:" + grid], metrics.mean_wait, atol=0.001)
      assert len(losers) == changes.lost["all"] > 0
      print("checked")
      """;

  @TempDir Path folder;

  @Test
  void itsFiguresAreThoseOfTheSummary() throws Exception {
    String python = pythonWithPandas();
    String page = Files.readString(Checkout.ROOT.resolve("docs/reference/analysis.md"));
    for (String line :
        page.lines()
            .filter(each -> each.matches("\\./intergrid .*results/(isolated|open).*"))
            .toList()) {
      ManualCommand.run(line, folder);
    }
    String code =
        PYTHON_BLOCK
            .matcher(page)
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining());

    int status = run(python, "-c", code + CHECKS);

    assertThat(Files.readString(folder.resolve("printed.txt"))).endsWith("checked\n");
    assertThat(status).isZero();
  }

  /**
   * A system's package of pandas is for the system's Python, which may not be first on the PATH.
   */
  private String pythonWithPandas() throws Exception {
    for (String entry : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      Path python = Path.of(entry, "python3");
      if (Files.isExecutable(python) && run(python.toString(), "-c", "import pandas") == 0) {
        return python.toString();
      }
    }
    return abort("needs a python3 on the PATH that has pandas");
  }

  private int run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("printed.txt").toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }
}
