package org.intergrid.sim.results.files;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.audit.Violation;
import org.intergrid.sim.results.BrokerJobs;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.NodeReport;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Reason;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.jspecify.annotations.Nullable;

/**
 * The shape of summary.json. The components of these records are its keys, which users' programs
 * read, so they are only ever added to. The report's data shares the first two parts.
 */
public record SummaryJson(
    @JsonUnwrapped Heading heading,
    @JsonUnwrapped Verdicts verdicts,
    LedgerJson ledger,
    @JsonInclude(NON_NULL) @Nullable BrokerJobsJson brokerJobs,
    List<NodeReport> nodes,
    ProvenanceJson provenance,
    Map<String, GroupJson> groups) {
  private static final String SITE = "site:";

  public static void write(Summary summary, StoredProvenance provenance, OutputStream out)
      throws IOException {
    Map<String, GroupJson> groups = new LinkedHashMap<>();
    summary
        .groups()
        .forEach(
            (key, group) -> {
              Long slots =
                  key.startsWith(SITE) ? summary.slots().get(key.substring(SITE.length())) : null;
              groups.put(key, GroupJson.of(group, summary.info(), slots));
            });
    ResultJson.writeIndented(
        new SummaryJson(
            Heading.of(summary),
            Verdicts.of(summary),
            LedgerJson.of(summary.trades()),
            BrokerJobsJson.of(summary.brokerJobs()),
            summary.host().nodes(),
            ProvenanceJson.of(provenance),
            groups),
        out);
  }

  private static BigDecimal seconds(long ms) {
    return new BigDecimal(Figures.seconds(ms));
  }

  private static BigDecimal money(long amount) {
    return new BigDecimal(Money.format(amount));
  }

  /** Which run this was, and its figures over all jobs. */
  public record Heading(
      int format,
      String scenario,
      long seed,
      String version,
      @JsonInclude(NON_NULL) @Nullable MeasureJson measure,
      @JsonUnwrapped GroupJson all,
      Map<String, Long> skipped,
      long messages) {
    public static Heading of(Summary summary) {
      RunInfo info = summary.info();
      return new Heading(
          ResultFolder.FORMAT,
          info.scenario(),
          info.seed(),
          StoredProvenance.currentVersion(),
          info.measuresAll() ? null : MeasureJson.of(info),
          GroupJson.of(summary.all(), info, null),
          new TreeMap<>(summary.host().skipped()),
          summary.host().messages());
    }
  }

  /** Whether the run passed, and why any jobs did not complete. */
  public record Verdicts(AuditJson audit, ExpectationsJson expectations, List<ReasonJson> reasons) {
    public static Verdicts of(Summary summary) {
      return new Verdicts(
          new AuditJson(
              summary.violationCount(),
              summary.violations().stream().map(ViolationJson::of).toList()),
          new ExpectationsJson(summary.info().expectations().size(), summary.unmetExpectations()),
          summary.reasons().stream().map(ReasonJson::of).toList());
    }
  }

  record MeasureJson(BigDecimal from, @Nullable BigDecimal to) {
    static MeasureJson of(RunInfo info) {
      long toMs = info.measureToMs();
      return new MeasureJson(
          seconds(info.measureFromMs()), toMs == Times.NEVER ? null : seconds(toMs));
    }
  }

  record AuditJson(long violations, List<ViolationJson> details) {}

  record ViolationJson(int invariant, BigDecimal at, String detail) {
    static ViolationJson of(Violation violation) {
      return new ViolationJson(
          violation.invariant().number(), seconds(violation.atMs()), violation.detail());
    }
  }

  record ExpectationsJson(int checked, List<String> unmet) {}

  record ReasonJson(String outcome, String reason, long jobs) {
    static ReasonJson of(Reason reason) {
      return new ReasonJson(Outcomes.word(reason.outcome()), reason.text(), reason.count());
    }
  }

  record LedgerJson(BigDecimal paid, BigDecimal earned, List<TradeJson> trades) {
    static LedgerJson of(List<Trade> trades) {
      return new LedgerJson(
          money(trades.stream().mapToLong(Trade::paid).reduce(0, Times::plus)),
          money(trades.stream().mapToLong(Trade::earned).reduce(0, Times::plus)),
          trades.stream().map(TradeJson::of).toList());
    }
  }

  record TradeJson(
      String borrower, String lender, BigDecimal slotSeconds, BigDecimal paid, BigDecimal earned) {
    static TradeJson of(Trade trade) {
      return new TradeJson(
          trade.borrower(),
          trade.lender(),
          ResultJson.decimal(trade.slotSeconds(), 3),
          money(trade.paid()),
          money(trade.earned()));
    }
  }

  record BrokerJobsJson(
      long submitted,
      long done,
      long refused,
      long aborted,
      long cancelled,
      long resubmissions,
      OptionalDouble meanWait,
      Map<String, Long> doneBy) {
    static @Nullable BrokerJobsJson of(BrokerJobs jobs) {
      return jobs.submitted() == 0
          ? null
          : new BrokerJobsJson(
              jobs.submitted(),
              jobs.count("done"),
              jobs.count("refused"),
              jobs.count("aborted"),
              jobs.count("cancelled"),
              jobs.resubmissions(),
              jobs.meanWaitSeconds(),
              jobs.doneBy());
    }
  }

  record ProvenanceJson(
      String baseFolder,
      String baseFolderFromResults,
      List<StoredProvenance.Input> inputs,
      List<StoredProvenance.Input> plugins) {
    static ProvenanceJson of(StoredProvenance stored) {
      return new ProvenanceJson(
          stored.baseFolder(), stored.baseFromResults(), stored.inputs(), stored.plugins());
    }
  }
}
