package org.intergrid.cli.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.intergrid.protocol.BadInput;

/** A table that sacctmgr printed, with bars or in fixed widths, or that a spreadsheet saved. */
final class SacctmgrListing {
  private static final String DELIMITERS = "|\t;,";
  private static final int LATEST_HEADER = 20;
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?i)(grand |sub ?)?(totals?|sum|summe|gesamt(ergebnis)?|totale?|totaal|somme|suma):?");

  private final String file;
  private final List<String> lines;
  private char delimiter;

  /** Where each column lies, in a table of fixed widths. */
  private List<MatchResult> widths = List.of();

  private SacctmgrListing(Path file) {
    this.file = file.toString();
    lines = ExportedText.read(file).lines().toList();
  }

  /**
   * A record for each row, with a setting for each cell that is not empty.
   *
   * @param command what prints the listing, for errors
   * @param needed the columns that it must have; the first names each row
   */
  static List<SlurmRecord> read(Path file, String command, String... needed) {
    SacctmgrListing listing = new SacctmgrListing(file);
    for (int at = 0; at < Math.min(LATEST_HEADER, listing.lines.size()); at++) {
      if (listing.isHeader(at, needed)) {
        return listing.rows(at, needed[0]);
      }
    }
    throw new BadInput(
        file.toString(),
        listing.lines.isEmpty() ? 0 : 1,
        "expected a header with %s; give what '%s' prints, without -n"
            .formatted(String.join(" and ", needed), command));
  }

  private boolean isHeader(int at, String[] needed) {
    String next = at + 1 < lines.size() ? lines.get(at + 1) : "";
    widths = isRule(next) ? DASHES.matcher(next).results().toList() : List.of();
    for (char candidate : DELIMITERS.toCharArray()) {
      delimiter = candidate;
      List<String> names = cells(lines.get(at)).stream().map(SlurmRecord::normal).toList();
      if (Arrays.stream(needed).map(SlurmRecord::normal).allMatch(names::contains)
          && (names.size() > 1 || candidate == ',')) {
        return true;
      }
    }
    return false;
  }

  private static boolean isRule(String line) {
    return line.startsWith("-") && line.chars().allMatch(c -> c == '-' || c == ' ');
  }

  private List<SlurmRecord> rows(int headerAt, String nameColumn) {
    List<String> header = cells(lines.get(headerAt));
    int named = header.size();
    while (header.get(named - 1).isEmpty()) {
      named--;
    }
    int nameAt =
        header.stream().map(SlurmRecord::normal).toList().indexOf(SlurmRecord.normal(nameColumn));
    List<SlurmRecord> rows = new ArrayList<>();
    for (int at = headerAt + 1; at < lines.size(); at++) {
      String line = lines.get(at);
      List<String> cells = cells(line);
      if (cells.stream().allMatch(String::isEmpty)
          || cells.equals(header)
          || isRule(line)
          || line.startsWith("#")
          || isTotal(cells)) {
        continue;
      }
      if (cells.size() < named || cells.stream().skip(named).anyMatch(cell -> !cell.isEmpty())) {
        throw new BadInput(
            file,
            at + 1L,
            "the line has %d fields and the header %d; export the listing again"
                .formatted(cells.size(), named));
      }
      SlurmSetting head = new SlurmSetting(nameColumn, cells.get(nameAt), file, at + 1L);
      if (head.value().isEmpty()) {
        throw head.bad("it is empty");
      }
      rows.add(row(head, header.subList(0, named), cells));
    }
    if (rows.isEmpty()) {
      throw new BadInput(
          file, headerAt + 1L, "the header has no rows under it; check the export's conditions");
    }
    return rows;
  }

  /**
   * Whether this is the row of sums that a spreadsheet adds. Slurm keeps its names in lower case,
   * so a QOS or account that is called "total" is told from it.
   */
  private static boolean isTotal(List<String> cells) {
    String label = cells.stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    return !label.equals(label.toLowerCase(Locale.ROOT)) && TOTAL.matcher(label).matches();
  }

  private SlurmRecord row(SlurmSetting head, List<String> header, List<String> cells) {
    SlurmRecord row = new SlurmRecord(head);
    for (int i = 0; i < header.size(); i++) {
      SlurmSetting cell = head.part(header.get(i), cells.get(i));
      if (!widths.isEmpty() && cell.value().endsWith("+")) {
        throw cell.bad("sacctmgr cut this value short; export the listing with -P");
      } else if (!cell.value().isEmpty() && !cell.key().isEmpty()) {
        row.put(cell);
      }
    }
    return row;
  }

  private List<String> cells(String line) {
    List<String> cells = new ArrayList<>();
    for (MatchResult column : widths) {
      int end = Math.min(column.end(), line.length());
      cells.add(line.substring(Math.min(column.start(), end), end).strip());
    }
    if (!widths.isEmpty()) {
      return cells;
    }
    // No name in Slurm's database holds a quote, so any here are a spreadsheet's.
    StringBuilder cell = new StringBuilder();
    boolean quoted = false;
    for (int at = 0; at <= line.length(); at++) {
      if (at == line.length() || (line.charAt(at) == delimiter && !quoted)) {
        cells.add(cell.toString().strip());
        cell.setLength(0);
      } else if (line.charAt(at) == '"') {
        quoted = !quoted;
      } else {
        cell.append(line.charAt(at));
      }
    }
    return cells;
  }
}
