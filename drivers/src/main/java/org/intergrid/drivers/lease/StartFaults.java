package org.intergrid.drivers.lease;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.intergrid.text.ShellWords.quote;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.Service;

/**
 * Says why a service's program could not be started. A shell gives 127 and "not found" alike for a
 * missing program and for its missing interpreter, so its complaint is read together with the
 * program's first bytes.
 */
record StartFaults(Service service, MachineFolder machine, int number) {
  private static final String NOT_FOUND =
      "(.*bad interpreter: )?(not found|No such file|cannot execute: required file not found)";
  private static final String DENIED =
      "(.*bad interpreter: |cannot execute: )?(Permission denied|Is a directory)";
  private static final String BAD_FORMAT = "(Exec format error|cannot execute binary)";

  // Some shells go on to read a binary that the kernel refuses as if it were a script. A shell that
  // is itself the program says the same of its commands, so this is believed only of an input.
  private static final String READ_AS_SCRIPT = "(line )?\\d+: .{0,200}([Ss]yntax error|not found)";

  // It writes x, or - if the file is not executable, and then the header; nothing if there is none.
  private static final String PROBE =
      """
      [ "$code" = 0 ] || (
          cd %1$s/work && file=%2$s && [ -f "$file" ] || exit
          if [ -x "$file" ]; then printf x; else printf -; fi
          head -c %3$d <"$file"
        ) >%1$s/program 2>/dev/null""";

  /**
   * Shell lines for after the service's exit, which look at a program that is the machine's own.
   * They run outside any wrapper, so a confined service must not have them.
   */
  static String probe(Service service, String folder) {
    if (service.getCommandCount() == 0 || inputs(service).contains(program(service))) {
      return ":";
    }
    String program = program(service);
    String path = service.getEnvironmentOrDefault("PATH", "");
    String lookUp =
        (path.isEmpty() ? "" : "PATH=" + quote(path) + "; ") + "command -v -- " + quote(program);
    return PROBE.formatted(
        folder, program.contains("/") ? quote(program) : "$(" + lookUp + ")", ProgramHeader.LENGTH);
  }

  /** The program, behind the shells that the broker puts first for prologues and set-up. */
  private static String program(Service service) {
    List<String> words = service.getCommandList();
    while (words.size() > 4
        && words.subList(0, 2).equals(List.of("/bin/sh", "-c"))
        && words.get(2).contains("\"$@\"")) {
      words = words.subList(4, words.size());
    }
    return words.get(0);
  }

  /** The input files that may be run, as a command names them. */
  private static List<String> inputs(Service service) {
    return service.getSandbox().getInputsList().stream()
        .filter(SandboxFile::getExecutable)
        .map(input -> "./" + input.getName())
        .toList();
  }

  /** The cause of an exit, or "" if the program ran and chose its own exit code. */
  String cause(int exitCode) {
    if (exitCode == 0 || service.getCommandCount() == 0) {
      return "";
    }
    try {
      return diagnosis(exitCode).replaceAll("\\p{Cc}", "?");
    } catch (IOException closedOrGone) {
      // The service may have done anything to its files. Its exit code stands without a cause.
      return "";
    }
  }

  private String diagnosis(int exitCode) throws IOException {
    String stderr = service.getSandbox().getStderr();
    Path errors = stderr.isEmpty() ? machine.log(number) : machine.work(number).resolve(stderr);
    String complaint = isPlainFile(errors) ? Disk.tail(errors).orElse("") : "";
    String program = program(service);
    Optional<String> fault =
        inputs(service).contains(program)
            ? ofInput(program, complaint)
            : ofInstalled(program, complaint);
    if (fault.isPresent() || (exitCode != 126 && exitCode != 127)) {
      return fault.orElse("");
    }
    // A prologue, or a script that the program calls, may be the one at fault.
    for (String input : inputs(service)) {
      fault =
          complaint.contains(input.substring(1) + ": ")
              ? ofInput(input, complaint)
              : Optional.empty();
      if (fault.isPresent()) {
        return fault.get();
      }
    }
    return complaint;
  }

  private Optional<String> ofInput(String program, String complaint) throws IOException {
    Optional<String> start = firstBytes(machine.work(number).resolve(program).normalize());
    return start.flatMap(bytes -> ofFile(program, new ProgramHeader(bytes), complaint));
  }

  private Optional<String> ofInstalled(String program, String complaint) throws IOException {
    Optional<String> probed = firstBytes(machine.service(number).resolve("program"));
    String found = probed.orElse("");
    if (found.startsWith("x")) {
      return ofFile(program, new ProgramHeader(found.substring(1)), complaint);
    }
    String subject = "the program '" + program + "' ";
    if (says(complaint, program, DENIED)) {
      return Optional.of(subject + "is not executable");
    } else if (says(complaint, program, NOT_FOUND)) {
      String place =
          program.startsWith("/")
              ? "on the machine"
              : program.contains("/")
                  ? "among the input files"
                  : "among the input files or on the machine's PATH";
      return Optional.of(
          subject
              + "is not "
              + place
              + (probed.isPresent() ? "" : ", or its interpreter is missing"));
    }
    return Optional.empty();
  }

  /** The fault of a program that is there, and is marked executable. */
  private static Optional<String> ofFile(String program, ProgramHeader header, String complaint) {
    String name = "'" + program.replaceFirst("^\\./", "") + "'";
    String interpreter = header.isScript() ? header.interpreter() : "";
    Optional<String> sought = header.soughtByEnv();
    boolean notFound = says(complaint, program, NOT_FOUND);
    String fault = null;
    if (header.hasCarriageReturn()) {
      fault =
          "the #! line of "
              + name
              + " ends in a carriage return (CRLF); save the file with Unix line endings";
    } else if (header.hasByteOrderMark()) {
      fault = "a byte order mark hides the #! line of " + name + "; save the file without one";
    } else if (header.isScript() && notFound) {
      fault = "the interpreter '" + interpreter + "' of " + name + " is not on the machine";
    } else if (sought.isPresent()
        && complaint.matches(
            ".*env: .{0,16}" + Pattern.quote(sought.get()) + ".?: No such file.*")) {
      fault = "the interpreter '" + sought.get() + "' of " + name + " is not on the machine's PATH";
    } else if (header.isScript() && says(complaint, program, DENIED)) {
      fault = "the interpreter '" + interpreter + "' of " + name + " is not executable";
    } else if (header.isElf() && notFound) {
      fault = name + " is built for another system: the machine lacks its dynamic loader";
    } else if (header.platform().isPresent()
        && (says(complaint, program, BAD_FORMAT)
            || (program.startsWith("./") && says(complaint, program, READ_AS_SCRIPT)))) {
      fault = name + " is built for another machine, " + header.platform().get();
    }
    return Optional.ofNullable(fault);
  }

  /** Shells differ in how much of the path they give. */
  private static boolean says(String complaint, String program, String error) {
    String name = program.substring(program.lastIndexOf('/') + 1);
    return Pattern.compile("(^|[ /])" + Pattern.quote(name) + ": " + error)
        .matcher(complaint)
        .find();
  }

  private static Optional<String> firstBytes(Path file) throws IOException {
    if (!isPlainFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
      return Optional.of(new String(in.readNBytes(ProgramHeader.LENGTH + 1), ISO_8859_1));
    }
  }

  /** The service may have put a link in the place of the file, or of a folder above it. */
  private static boolean isPlainFile(Path file) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS) && file.toRealPath().equals(file);
  }
}
