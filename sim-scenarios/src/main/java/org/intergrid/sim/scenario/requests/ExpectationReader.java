package org.intergrid.sim.scenario.requests;

import java.util.List;
import java.util.Set;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.scenario.keys.ExpectationKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads the entries of {@code expect}. */
public final class ExpectationReader {
  private final KnownNames names;
  private final Set<String> submitted;

  /** Takes the ids of the script's requests and jobs, in the order that suggestions list them. */
  public ExpectationReader(KnownNames names, Set<String> submitted) {
    this.names = names;
    this.submitted = submitted;
  }

  public Expectation read(Section expect) {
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
        expect.given(ExpectationKeys.STARTS_BEFORE).orElse(null));
  }

  private List<String> sites(List<Field> references) {
    return references.stream().map(names::site).toList();
  }
}
