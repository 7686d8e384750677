package org.intergrid.sim.scenario;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads {@code expect}. */
final class ExpectationReader {
  private final KnownNames roster;
  private final Set<String> names = new LinkedHashSet<>();

  ExpectationReader(KnownNames roster, Script script, Brokering brokering) {
    this.roster = roster;
    script.requests().forEach(request -> names.add(request.name()));
    names.addAll(brokering.jobIds());
  }

  Expectation read(Field item) {
    Section expect = item.section(Keys.EXPECT);
    String id = expect.get("request").text();
    // A workload's ids are known only once it has run.
    if (!names.contains(id) && !id.contains("#")) {
      throw expect.get("request").bad("none is named '" + id + "'; " + Spelling.hint(id, names));
    }
    if (expect.fields().size() == 1) {
      throw expect.bad("expects nothing of '" + id + "'; add 'outcome', say");
    }
    List<String> words = Outcomes.ALL.stream().map(Outcomes::word).toList();
    return new Expectation(
        item.place().toString(),
        id,
        expect.find("outcome").map(field -> Outcomes.ALL.get(field.choice(words))).orElse(null),
        expect.find("slots").map(Field::count).orElse(null),
        expect.find("sites").map(this::sites).orElse(null),
        expect.find("starts-after").map(Field::durationMs).orElse(null),
        expect.find("starts-before").map(Field::durationMs).orElse(null));
  }

  private List<String> sites(Field field) {
    return field.items().stream().map(item -> roster.site(item).name()).toList();
  }
}
