package org.intergrid.sim.scenario.requests;

import java.util.List;
import java.util.Set;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.scenario.keys.ExpectationKeys;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads the entries of {@code expect}. */
public final class ExpectationReader {
  private final KnownNames names;
  private final Set<String> submitted;
  private final MetricRangeReader ranges;

  /**
   * Takes the ids of the script's requests and jobs, in the order that suggestions list them.
   *
   * @param listened whether the run has listeners, whose metrics have names of their own
   */
  public ExpectationReader(KnownNames names, Set<String> submitted, boolean listened) {
    ranges = new MetricRangeReader(names, listened);
    this.names = names;
    this.submitted = submitted;
  }

  public Expectation read(Section expect) {
    if (!expect.has(ExpectationKeys.METRIC)) {
      expect.refuse(
          "needs 'metric', to say what it is about",
          ExpectationKeys.GROUP,
          ExpectationKeys.AT_LEAST,
          ExpectationKeys.AT_MOST);
    } else if (!expect.has(ExpectationKeys.REQUEST)) {
      expect.refuse(
          "needs 'request', to say what it is about",
          ExpectationKeys.OUTCOME,
          ExpectationKeys.SLOTS,
          ExpectationKeys.SITES,
          ExpectationKeys.STARTS_AFTER,
          ExpectationKeys.STARTS_BEFORE,
          ExpectationKeys.MESSAGES);
      return new Expectation(
          expect.place().toString(),
          "",
          null,
          null,
          null,
          null,
          null,
          List.of(),
          ranges.ofGroup(expect));
    }
    String id = expect.get(ExpectationKeys.REQUEST);
    // A workload's ids, such as north#17, are known only once it has run.
    if (!submitted.contains(id) && !id.contains("#")) {
      String hint = Spelling.hint(id, submitted);
      throw expect.field(ExpectationKeys.REQUEST).bad("none is named '" + id + "'; " + hint);
    }
    if (expect.fields().size() == 1) {
      throw expect.bad("expects nothing of '" + id + "'; add 'outcome', say");
    }
    return new Expectation(
        expect.place().toString(),
        id,
        expect.given(ExpectationKeys.OUTCOME).orElse(null),
        expect.given(ExpectationKeys.SLOTS).orElse(null),
        expect.given(ExpectationKeys.SITES).map(this::sites).orElse(null),
        expect.given(ExpectationKeys.STARTS_AFTER).orElse(null),
        expect.given(ExpectationKeys.STARTS_BEFORE).orElse(null),
        messages(expect),
        expect.has(ExpectationKeys.METRIC) ? ranges.ofRequest(expect) : null);
  }

  private static List<String> messages(Section expect) {
    List<MessageKind> kinds = expect.items(ExpectationKeys.MESSAGES);
    if (expect.has(ExpectationKeys.MESSAGES) && kinds.isEmpty()) {
      throw expect
          .field(ExpectationKeys.MESSAGES)
          .bad("an empty list always holds; name a kind, such as 'offer'");
    }
    for (MessageKind kind : kinds) {
      if (!kind.hasSubject()) {
        throw expect
            .field(ExpectationKeys.MESSAGES)
            .bad("no '" + kind.word() + "' is about one request; leave it out");
      }
    }
    return kinds.stream().map(MessageKind::word).toList();
  }

  private List<String> sites(List<Field> references) {
    return references.stream().map(names::site).toList();
  }
}
