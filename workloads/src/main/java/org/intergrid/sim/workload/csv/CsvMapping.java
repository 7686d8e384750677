package org.intergrid.sim.workload.csv;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.UnreadableRecord;

/**
 * Which column of a CSV log has each of a job's values, as in {@code estimate: limit in minutes}.
 */
public final class CsvMapping {
  /**
   * One column.
   *
   * @param unit what a bare number counts, in milliseconds or bytes
   */
  record MappedColumn(String heading, long unit, boolean unitStated) {}

  private static final String IN = " in ";

  private final Map<CsvRole, MappedColumn> sources = new EnumMap<>(CsvRole.class);

  /**
   * Returns the entries, or throws {@link IllegalArgumentException} if they cannot describe a job.
   */
  public static Map<String, String> checked(Map<String, String> entries) {
    new CsvMapping(entries).requireEnough();
    return entries;
  }

  CsvMapping(Map<String, String> entries) {
    entries.forEach(
        (word, text) -> {
          CsvRole role = role(word.strip());
          int at = text.lastIndexOf(IN);
          Long unit = at < 0 ? null : role.units().get(text.substring(at + IN.length()).strip());
          sources.put(
              role,
              unit == null
                  ? new MappedColumn(text.strip(), role.usualUnit(), false)
                  : new MappedColumn(text.substring(0, at).strip(), unit, true));
        });
  }

  private void requireEnough() {
    boolean timed =
        has(CsvRole.RUN) || (has(CsvRole.END) && (has(CsvRole.START) || has(CsvRole.WAIT)));
    if (!has(CsvRole.SUBMIT) || !has(CsvRole.SLOTS) || !timed) {
      throw new IllegalArgumentException(
          "a mapping needs 'submit', 'slots', and 'run' or else 'start' and 'end'");
    }
  }

  private static CsvRole role(String word) {
    return Arrays.stream(CsvRole.values())
        .filter(role -> role.word().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a job has no "
                        + UnreadableRecord.quote(word)
                        + "; it has "
                        + Arrays.stream(CsvRole.values())
                            .map(CsvRole::word)
                            .collect(Collectors.joining(", "))));
  }

  boolean has(CsvRole role) {
    return sources.containsKey(role);
  }

  Map<CsvRole, MappedColumn> sources() {
    return sources;
  }

  /** The place of each column that is among these headings, whatever its case and spacing. */
  Map<CsvRole, Integer> placesIn(List<String> headings) {
    List<String> plain = headings.stream().map(Cells::plainHeading).toList();
    Map<CsvRole, Integer> places = new EnumMap<>(CsvRole.class);
    sources.forEach(
        (role, source) -> {
          int place =
              headings.contains(source.heading())
                  ? headings.indexOf(source.heading())
                  : plain.indexOf(Cells.plainHeading(source.heading()));
          if (place >= 0) {
            places.put(role, place);
          }
        });
    return places;
  }
}
