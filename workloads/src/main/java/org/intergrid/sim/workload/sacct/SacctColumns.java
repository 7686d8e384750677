package org.intergrid.sim.workload.sacct;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.TraceLimits;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one {@code sacct} log. Slurm does not escape its delimiter, so a record may split
 * into too many fields; the shapes of the other columns show which free text the surplus is part
 * of.
 */
public final class SacctColumns {
  /** How many values must have the right shape before a line is believed to be a record. */
  private static final int CONVINCING = 3;

  private static final Pattern COMMAND = Pattern.compile("\\S{0,200}(sbatch|srun|salloc)\\b");

  private final List<String> names;
  private final List<SacctValue> shapes;
  private final Map<String, Integer> places = new HashMap<>();
  private final Delimiter delimiter;

  public SacctColumns(List<String> headings, Delimiter delimiter) {
    this.delimiter = delimiter;
    names = headings.stream().map(Cells::plainHeading).toList();
    shapes = names.stream().map(name -> SacctValue.of(name, delimiter.text())).toList();
    for (int i = 0; i < names.size(); i++) {
      places.putIfAbsent(names.get(i), i);
    }
  }

  Delimiter delimiter() {
    return delimiter;
  }

  boolean cutsValues() {
    return !delimiter.columnEnds().isEmpty();
  }

  public int size() {
    return names.size();
  }

  /** The place of the first of these columns that the log has, or -1. */
  public int place(String... choices) {
    for (String choice : choices) {
      Integer place = places.get(Cells.plainHeading(choice));
      if (place != null) {
        return place;
      }
    }
    return -1;
  }

  /** How many columns have one of Slurm's well-known names. */
  public long known() {
    return shapes.stream().filter(shape -> shape != SacctValue.WORD).count();
  }

  boolean areHeadings(List<String> fields) {
    for (int i = 0; i < size(); i++) {
      if (i == fields.size()
          || (!fields.get(i).isEmpty() && Character.isDigit(fields.get(i).charAt(0)))
          || !Cells.plainHeading(fields.get(i)).equals(names.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether these are a record's fields, though a spreadsheet may have rewritten the dates. */
  public boolean resemble(List<String> fields) {
    int code = shapes.indexOf(SacctValue.EXIT_CODE);
    return fields.size() == size()
        && code >= 0
        && !fields.get(code).isEmpty()
        && SacctValue.EXIT_CODE.fits(fields.get(code))
        && IntStream.range(0, size())
            .allMatch(i -> shapes.get(i) == SacctValue.DATE || shapes.get(i).fits(fields.get(i)));
  }

  boolean endsInProse() {
    int last = names.get(size() - 1).isEmpty() ? size() - 2 : size() - 1;
    return SacctValue.isProse(names.get(Math.max(0, last)));
  }

  /** Whether a line break inside free text could be why these fields are no record yet. */
  boolean mayContinue(List<String> fields) {
    int firstFree = shapes.indexOf(SacctValue.FREE_TEXT);
    return firstFree >= 0
        && fields.size() > firstFree
        && (fields.size() < size() || names.stream().anyMatch(SacctValue::isProse));
  }

  /** Whether a line is the beginning of a record, rather than more of the text before it. */
  boolean beginRecord(List<String> fields) {
    int fitting = 0;
    for (int i = 0; i < Math.min(size(), fields.size()) && shapes.get(i).fits(fields.get(i)); i++) {
      if (shapes.get(i).hasShape() && !fields.get(i).isEmpty()) {
        fitting++;
      }
    }
    return fitting >= CONVINCING
        || (fitting > 0 && shapes.get(0) == SacctValue.JOB_ID && fields.size() > 1)
        || align(fields) != null;
  }

  /** One value for each column, every one of the right shape, or null if there is no such way. */
  public @Nullable List<String> align(List<String> fields) {
    int surplus = fields.size() - size();
    List<String> values = new ArrayList<>(size());
    return surplus >= 0
            && surplus <= TraceLimits.COLUMNS
            && ((surplus > 0
                    && places.containsKey("constraints")
                    && align(fields, 0, values, new BitSet(), true))
                || align(fields, 0, values, new BitSet(), false))
        ? values
        : null;
  }

  /** A constraint like a|b is no accident, so it must not lose its end to the columns after it. */
  private boolean isLikely(int column, String value) {
    return switch (names.get(column)) {
      case "submitline" -> value.isEmpty() || COMMAND.matcher(value).lookingAt();
      case "priority" -> SacctValue.COUNT.fits(value);
      case "reqtres", "alloctres" -> value.isEmpty() || value.contains("=");
      default -> true;
    };
  }

  private boolean align(
      List<String> fields, int from, List<String> values, BitSet failed, boolean wary) {
    int column = values.size();
    int surplus = fields.size() - from - (size() - column);
    if (column == size()) {
      // sacct -p, unlike -P, ends each line with a delimiter.
      return fields.subList(from, fields.size()).stream().allMatch(String::isEmpty);
    }
    int state = surplus * size() + column;
    if (failed.get(state)
        || !shapes.get(column).fits(fields.get(from))
        || (wary && !isLikely(column, fields.get(from)))) {
      return false;
    }
    int most = shapes.get(column) == SacctValue.FREE_TEXT ? surplus : 0;
    for (int tried = 0; tried <= most; tried++) {
      // Where shapes do not decide, a job's name is the likeliest to hold the delimiter.
      int taken = names.get(column).equals("jobname") ? most - tried : tried;
      values.add(fields.get(from));
      if (align(fields, from + taken + 1, values, failed, wary)) {
        values.set(column, String.join(delimiter.text(), fields.subList(from, from + taken + 1)));
        return true;
      }
      values.remove(column);
    }
    failed.set(state);
    return false;
  }
}
