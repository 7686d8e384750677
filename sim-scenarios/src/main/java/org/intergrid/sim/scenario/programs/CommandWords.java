package org.intergrid.sim.scenario.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;

/** A command on one line. Spaces part its words, and quotes hold a word together. */
final class CommandWords {
  private CommandWords() {}

  static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    for (int at = 0; at < line.length(); at++) {
      char next = line.charAt(at);
      if (isQuote(next)) {
        int close = line.indexOf(next, at + 1);
        if (close < 0) {
          throw new BadInput("--policy-program: a " + next + " is never closed in: " + line);
        }
        word.append(line, at + 1, close);
        at = close;
        inWord = true;
      } else if (!Character.isWhitespace(next)) {
        word.append(next);
        inWord = true;
      } else if (inWord) {
        words.add(word.toString());
        word.setLength(0);
        inWord = false;
      }
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }

  /** The reverse of {@link #split}. */
  static String join(List<String> words) {
    return words.stream().map(CommandWords::quoted).collect(Collectors.joining(" "));
  }

  private static String quoted(String word) {
    boolean plain =
        !word.isEmpty() && word.chars().noneMatch(c -> isQuote(c) || Character.isWhitespace(c));
    return plain ? word : '"' + word.replace("\"", "\"'\"'\"") + '"';
  }

  private static boolean isQuote(int character) {
    return character == '"' || character == '\'';
  }
}
