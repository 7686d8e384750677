package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.intergrid.cli.Main;
import org.intergrid.testing.Checkout;

/** Runs a line of the manual in this process, if it needs no shell. */
final class ManualCommand {
  private ManualCommand() {}

  /** Returns what it printed. Its {@code results} folder is put in the given one. */
  static String run(String line, Path folder) {
    String[] arguments =
        Stream.of(line.split(" ")).skip(1).map(word -> placed(word, folder)).toArray(String[]::new);
    StringWriter printed = new StringWriter();
    PrintWriter writer = new PrintWriter(printed);
    assertThat(Main.execute(writer, writer, arguments)).as("%s", printed).isZero();
    return printed.toString();
  }

  private static String placed(String word, Path folder) {
    if (word.startsWith("examples/")) {
      return Checkout.ROOT.resolve(word).toString();
    }
    return word.startsWith("results/") ? folder.resolve(word).toString() : word;
  }
}
