package org.intergrid.sim.scenario.programs;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.sim.results.files.StoredProvenance;
import tools.jackson.databind.json.JsonMapper;

/**
 * How to start a program that is a policy. It runs with all the rights of this process.
 *
 * @param command the executable and its arguments, which no shell reads
 * @param folder its working folder
 * @param timeoutMs how long one answer may take
 * @param checkEvery one call in so many is repeated in a second process, which must agree
 * @param showsStderr whether its standard error is copied to that of this process
 * @param checksums the SHA-256 of each word of the command that names a file
 */
@PublicApi
public record PolicyProgram(
    List<String> command,
    Path folder,
    long timeoutMs,
    int checkEvery,
    boolean showsStderr,
    @InternalApi Map<String, String> checksums) {
  public static final long DEFAULT_TIMEOUT_MS = 10_000;
  public static final int DEFAULT_CHECK_EVERY = 11;

  @InternalApi
  public PolicyProgram {
    command = List.copyOf(command);
    checksums = Collections.unmodifiableMap(new TreeMap<>(checksums));
    if (command.isEmpty() || command.get(0).isEmpty()) {
      throw new BadInput("--policy-program: give a command, as in 'python3 policy.py'");
    } else if (timeoutMs < 1) {
      throw new BadInput("--policy-timeout: must be longer than 0s");
    } else if (checkEvery < 1) {
      throw new BadInput("--policy-check: must be at least 1");
    }
  }

  /** A command whose paths start in the working folder. */
  public static PolicyProgram of(String... command) {
    Path folder = Path.of("").toAbsolutePath();
    Map<String, String> checksums = new TreeMap<>();
    for (int i = 0; i < command.length; i++) {
      // A bare executable is sought on the PATH, and not in the folder.
      if ((i > 0 || command[i].contains("/")) && isFile(command[i])) {
        checksums.put(command[i], StoredProvenance.sha256(folder.resolve(command[i])));
      }
    }
    return new PolicyProgram(
        List.of(command), folder, DEFAULT_TIMEOUT_MS, DEFAULT_CHECK_EVERY, false, checksums);
  }

  /**
   * As the flag {@code --policy-program}: the path of an executable, or else words with spaces
   * between them. Single or double quotes hold a word together, and nothing else is special.
   */
  public static PolicyProgram parse(String line) {
    if (isFile(line)) {
      return of(line.contains("/") ? line : "./" + line);
    }
    return of(CommandWords.split(line).toArray(String[]::new));
  }

  private static boolean isFile(String word) {
    try {
      return Files.isRegularFile(Path.of(word));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  public PolicyProgram withTimeout(Duration timeout) {
    return new PolicyProgram(
        command, folder, timeout.toMillis(), checkEvery, showsStderr, checksums);
  }

  public PolicyProgram withCheckEvery(int calls) {
    return new PolicyProgram(command, folder, timeoutMs, calls, showsStderr, checksums);
  }

  public PolicyProgram withStderrShown(boolean shown) {
    return new PolicyProgram(command, folder, timeoutMs, checkEvery, shown, checksums);
  }

  /** The files that the command names. */
  @InternalApi
  public List<Path> files() {
    return checksums.keySet().stream().map(folder::resolve).toList();
  }

  /** Text that {@link #fromText} takes, in any working folder. */
  @InternalApi
  public String toText() {
    return JsonMapper.shared().writeValueAsString(this);
  }

  @InternalApi
  public static PolicyProgram fromText(String text) {
    return JsonMapper.shared().readValue(text, PolicyProgram.class);
  }

  /** The command, as {@link #parse} takes it. */
  @Override
  public String toString() {
    return CommandWords.join(command);
  }
}
