package org.intergrid.sim.results.files;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.math.BigDecimal;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;

/** Reads back what {@link RowFiles} writes. A bad field throws {@link IllegalArgumentException}. */
final class RowParser {
  private RowParser() {}

  static JobEnded job(NamedCsvRecord row) {
    JobEnded.Builder job =
        JobEnded.newBuilder()
            .setId(text(row, "id"))
            .setGrid(text(row, "grid"))
            .setHomeSite(text(row, "home_site"))
            .setSubmitMs(scaled(row, "submit", 3))
            .setEndMs(scaled(row, "end", 3))
            .setSlotsRequested(count(row, "slots_requested"))
            .setSlots(count(row, "slots"))
            .setOutcome(outcome(row.getField("outcome")))
            .setReason(text(row, "reason"))
            .setCost(scaled(row, "cost", 6))
            .setUser(text(row, "user"))
            .setRetries(count(row, "retries"))
            .setWastedSlotMs(scaled(row, "wasted_slot_seconds", 3))
            .setEstimateMs(
                row.getField("estimate").isEmpty() ? Times.NEVER : scaled(row, "estimate", 3));
    if (!row.getField("start").isEmpty()) {
      job.setStartMs(scaled(row, "start", 3));
    }
    if (!row.getField("logged_wait").isEmpty()) {
      job.setLoggedWaitMs(scaled(row, "logged_wait", 3));
    }
    // Release 0.1.0 wrote neither of these columns.
    if (!row.findField("kept_run").orElse("").isEmpty()) {
      job.setKeptRunMs(scaled(row, "kept_run", 3));
    }
    if (!row.findField("deadline").orElse("").isEmpty()) {
      job.setDeadlineMs(scaled(row, "deadline", 3));
    }
    return job.build();
  }

  static LeaseRow lease(NamedCsvRecord row) {
    String via = text(row, "via");
    return new LeaseRow(
        text(row, "id"),
        text(row, "site"),
        count(row, "slots"),
        scaled(row, "start", 3),
        scaled(row, "end", 3),
        via.isEmpty() ? List.of() : List.of(via.split(">", -1)));
  }

  private static Outcome outcome(String word) {
    for (Outcome outcome : Outcomes.ALL) {
      if (Outcomes.word(outcome).equals(word)) {
        return outcome;
      }
    }
    throw new IllegalArgumentException("'" + word + "' is not an outcome");
  }

  private static String text(NamedCsvRecord row, String column) {
    return CsvRows.original(row.getField(column));
  }

  private static int count(NamedCsvRecord row, String column) {
    long count = scaled(row, column, 0);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(column + " is " + count + ", which is out of range");
    }
    return (int) count;
  }

  private static long scaled(NamedCsvRecord row, String column, int decimals) {
    String field = row.getField(column);
    try {
      return new BigDecimal(field).scaleByPowerOfTen(decimals).longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException(
          column + " is '" + field + "', not a number as a run writes it", e);
    }
  }
}
