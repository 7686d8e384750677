package org.intergrid.protocol.rules;

import java.nio.charset.StandardCharsets;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.SandboxFile;

/** The rule that keeps a sandbox's files inside its folder. */
public final class SandboxNames {
  /** The longest name, folders included. It bounds the messages that list files. */
  public static final int MAX_BYTES = 255;

  private SandboxNames() {}

  /**
   * The name with no "." or empty parts.
   *
   * @throws IllegalArgumentException if it could name something outside the folder, or nothing
   */
  public static String check(String name) {
    if (name.chars().anyMatch(Character::isISOControl)) {
      throw refusal(name.replaceAll("\\p{Cc}", "?"), "has a control character");
    }
    if (name.startsWith("/")) {
      throw refusal(name, "is absolute; name it relative to the job's folder");
    }
    StringBuilder tidy = new StringBuilder();
    for (String part : name.split("/", -1)) {
      if (part.equals("..")) {
        throw refusal(name, "leaves the job's folder; remove the '..'");
      }
      if (!part.isEmpty() && !part.equals(".")) {
        tidy.append(tidy.isEmpty() ? "" : "/").append(part);
      }
    }
    if (tidy.isEmpty()) {
      throw refusal(name, "names no file");
    }
    if (tidy.toString().getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
      throw refusal(name.substring(0, 40) + "...", "is longer than " + MAX_BYTES + " bytes");
    }
    return tidy.toString();
  }

  /** What a shell must call a program. One that comes as an input is marked executable. */
  public static String program(String name, Sandbox.Builder sandbox) {
    for (SandboxFile.Builder input : sandbox.getInputsBuilderList()) {
      if (name.equals(input.getName()) || name.equals("./" + input.getName())) {
        return "./" + input.setExecutable(true).getName();
      }
    }
    // Some shells' exec would take it for an option.
    if (name.isEmpty() || name.startsWith("-")) {
      throw new IllegalArgumentException("'" + name + "' cannot name a program");
    }
    return name;
  }

  private static IllegalArgumentException refusal(String name, String problem) {
    return new IllegalArgumentException("the sandbox name '" + name + "' " + problem);
  }
}
