package org.intergrid.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.ShellBlocks;

/** A page of the manual. */
record ManualPage(Path file, String text) {
  private static final Pattern OUTPUT_BLOCK =
      Pattern.compile("(?ms)^<!-- output -->\\n```text\\n(.*?)^```");

  static List<ManualPage> all() throws IOException {
    List<ManualPage> pages = new ArrayList<>();
    try (Stream<Path> docs = Files.walk(Checkout.ROOT.resolve("docs"))) {
      Stream<Path> top = Stream.of("README.md", "CONTRIBUTING.md").map(Checkout.ROOT::resolve);
      for (Path file : Stream.concat(top, docs.sorted()).toList()) {
        if (file.toString().endsWith(".md")) {
          pages.add(new ManualPage(file, Files.readString(file)));
        }
      }
    }
    return pages;
  }

  List<String> shellBlocks() {
    return ShellBlocks.in(text);
  }

  /** The lines that the page quotes from what its commands print. */
  List<String> outputLines() {
    return OUTPUT_BLOCK.matcher(text).results().flatMap(block -> block.group(1).lines()).toList();
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
