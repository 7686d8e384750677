package org.intergrid.testing;

import java.util.List;
import java.util.regex.Pattern;

/** The commands that a page of the manual shows. */
public final class ShellBlocks {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```sh\\n(.*?)^ *```");

  private ShellBlocks() {}

  /** The text of each {@code sh} block, in order. */
  public static List<String> in(String markdown) {
    return BLOCK.matcher(markdown).results().map(block -> block.group(1)).toList();
  }
}
