package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.Python;

/** The example programs and the example listener, as a command takes them. */
public final class ExampleExtensions {
  public static final Path SCENARIO = Checkout.ROOT.resolve("examples/programs/scenario.yaml");

  private ExampleExtensions() {}

  /** The flags that enable both programs. */
  public static List<Object> programs() {
    return Stream.of("easy.py", "take_turns.py")
        .<Object>map(
            name ->
                "--policy-program=%s '%s'"
                    .formatted(Python.command(), SCENARIO.resolveSibling(name)))
        .toList();
  }

  /** Builds a jar of the listener. */
  public static Path listenerJar(Path folder) {
    Path classes = folder.resolve("listener");
    Path jar = folder.resolve("long-waits.jar");
    Path source = Checkout.ROOT.resolve("examples/java/LongWaits.java");
    tool(
        "javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
    tool("jar", "cf", jar, "-C", classes, ".");
    return jar;
  }

  /** Runs one of the JDK's tools, which must succeed. */
  public static void tool(String name, Object... arguments) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said, true);
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(out, out, words))
        .as(said::toString)
        .isZero();
  }
}
