package org.intergrid.cli.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.cli.Invocation;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.ShellBlocks;

/**
 * Runs the commands of the operators' page from its own text, in a folder with {@code data} and
 * {@code backup}.
 */
public final class OperationsPage {
  private final Path folder;
  private final Map<String, String> variables =
      new HashMap<>(Map.of("INTERGRID_DATA", "data", "BACKUP", "backup"));

  public OperationsPage(Path folder) {
    this.folder = folder;
  }

  OperationsPage with(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  /** Runs one block under a heading, counting from 0. */
  public Invocation run(String heading, int block) throws IOException {
    String page = Files.readString(Checkout.ROOT.resolve("docs/guides/operations.md"));
    String section = page.split("# " + heading + "\n", -1)[1].split("\n#", -1)[0];
    String commands = ShellBlocks.in(section).get(block);
    List<String> shell =
        new ArrayList<>(
            List.of(
                "bash",
                "-ec",
                "java=(\"$@\"); intergrid() { \"${java[@]}\" \"$@\"; }\n" + commands,
                "-"));
    shell.addAll(ServeProcess.command());
    return Invocation.ofProgram(folder, variables, shell.toArray());
  }
}
