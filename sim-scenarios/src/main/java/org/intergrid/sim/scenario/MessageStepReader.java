package org.intergrid.sim.scenario;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.keys.MessageKeys;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads the steps that drop, delay or duplicate chosen messages. */
final class MessageStepReader {
  private final KnownNames names;
  private final boolean central;

  MessageStepReader(KnownNames names, boolean central) {
    this.names = names;
    this.central = central;
  }

  MessageStep read(MessageStep.Mishap mishap, Section keys, long atMs) {
    MessageKind kind = keys.get(MessageKeys.KIND);
    Optional<Long> spanMs = keys.given(MessageKeys.FOR);
    return new MessageStep(
        keys.place().toString(),
        mishap,
        kind.word(),
        kind.types(),
        parties(keys, MessageKeys.FROM),
        parties(keys, MessageKeys.TO),
        atMs,
        spanMs.map(ms -> atMs + ms).orElse(Times.NEVER),
        keys.given(MessageKeys.COUNT)
            .map(Integer::longValue)
            .orElse(spanMs.isPresent() ? Long.MAX_VALUE : 1),
        mishap == MessageStep.Mishap.DELAY ? keys.get(MessageKeys.BY) : 0);
  }

  private Set<String> parties(Section keys, Key<List<Field>> key) {
    Set<String> parties = new HashSet<>();
    keys.items(key).forEach(party -> add(party, parties));
    if (keys.has(key) && parties.isEmpty()) {
      throw keys.field(key).bad("name a grid or a site, or leave the key out");
    }
    return Set.copyOf(parties);
  }

  private void add(Field party, Set<String> parties) {
    String text = party.text();
    int colon = text.indexOf(':');
    Field name = party.withText(text.substring(colon + 1));
    String role = colon >= 0 ? text.substring(0, colon) : text.contains("/") ? "site" : "grid";
    switch (role) {
      case "site" -> parties.add(Address.site(names.site(name)).toString());
      case "grid" -> {
        refuseBareSite(name);
        parties.addAll(names.group(name));
        // The central gateway is every grid's.
        if (central) {
          parties.add(Scenario.CENTRAL);
        }
      }
      case "gateway" -> {
        List<String> grids = central && name.is(Scenario.CENTRAL) ? List.of() : names.group(name);
        (central ? List.of(Scenario.CENTRAL) : grids)
            .forEach(grid -> parties.add(Address.gateway(grid).toString()));
      }
      case "manager" ->
          names.group(name).forEach(grid -> parties.add(Address.manager(grid).toString()));
      case "broker" ->
          names.group(name).forEach(grid -> parties.add(Address.broker(grid).toString()));
      default ->
          throw party.bad(
              "no component is a '"
                  + role
                  + "'; "
                  + Spelling.hint(role, List.of("gateway", "manager", "broker", "site")));
    }
  }

  /** The nearest name of a grid would be a poor hint for someone who means a site. */
  private void refuseBareSite(Field name) {
    if (names.grids().contains(name.text()) || names.grids().contains(name.text() + "-1")) {
      return;
    }
    for (String site : names.sites()) {
      if (site.endsWith("/" + name.text())) {
        throw name.bad("write a site as grid/site, like '" + site + "'");
      }
    }
  }
}
