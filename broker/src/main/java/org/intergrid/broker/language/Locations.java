package org.intergrid.broker.language;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.broker.wire.StagedFile;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.rules.SandboxNames;

/** The paths and URLs in job files. */
public final class Locations {
  // A scheme has two letters at least, because one letter before a colon is a Windows drive.
  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]++):");
  private static final Pattern FILE = Pattern.compile("(?i)^file:(//(localhost(?=/))?)?");

  private Locations() {}

  /** A URL's scheme in lower case, or "" for a path on the submitter's machine. */
  public static String scheme(String location) {
    Matcher scheme = SCHEME.matcher(location);
    return scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "";
  }

  /** Whether an input comes from the submitter's machine. */
  public static boolean isUploaded(StagedFile input) {
    return !input.hasContent()
        && input.getProducer().isEmpty()
        && scheme(input.getLocation()).isEmpty();
  }

  /** A file: URL as the path that it names. Anything else stays as it is. */
  static String plain(String location) {
    return scheme(location).equals("file") ? FILE.matcher(location).replaceFirst("") : location;
  }

  public static String lastPart(String location) {
    int end = location.endsWith("/") ? location.length() - 1 : location.length();
    return location.substring(location.lastIndexOf('/', end - 1) + 1, end);
  }

  public static String within(String folder, String name) {
    return folder + (folder.endsWith("/") ? "" : "/") + name;
  }

  /** A name in the job's folder, tidied. The null device, like no name, is "". */
  static String inFolder(String written, Function<String, BadInput> error) {
    if (written.isEmpty() || written.equals("/dev/null")) {
      return "";
    }
    try {
      return SandboxNames.check(written);
    } catch (IllegalArgumentException e) {
      throw error.apply(String.valueOf(e.getMessage()));
    }
  }
}
