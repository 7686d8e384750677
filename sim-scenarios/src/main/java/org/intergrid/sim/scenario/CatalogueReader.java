package org.intergrid.sim.scenario;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.broker.classad.Expr;
import org.intergrid.broker.classad.Printer;
import org.intergrid.broker.classad.Value;
import org.intergrid.broker.matching.ReplicaCatalogue;
import org.intergrid.broker.wire.AccessMethod;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.CatalogueQueue;
import org.intergrid.broker.wire.CatalogueSite;
import org.intergrid.broker.wire.Dispatch;
import org.intergrid.broker.wire.Gatekeeper;
import org.intergrid.broker.wire.Replica;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.text.ShellWords;

/** Reads {@code catalogue} and {@code replicas}, which serve every broker alike. */
final class CatalogueReader {
  private static final int DEEPEST = 4;

  private final KnownNames roster;
  private final BrokerConfig.Builder config;

  CatalogueReader(KnownNames roster, BrokerConfig.Builder config) {
    this.roster = roster;
    this.config = config;
  }

  void read(Section top) {
    Set<String> sites = new HashSet<>();
    for (Field item : top.items("catalogue")) {
      Section entry = item.section(Keys.CATALOGUE_SITE);
      site(entry, once(sites, entry.get("site"), roster.site(entry.get("site")).name()));
    }
    Set<String> files = new HashSet<>();
    for (Field item : top.items("replicas")) {
      Section entry = item.section(Keys.REPLICA);
      replica(
          entry, once(files, entry.get("name"), ReplicaCatalogue.bare(entry.get("name").text())));
    }
  }

  private static String once(Set<String> seen, Field field, String name) {
    if (!seen.add(name)) {
      throw field.bad("'" + name + "' is listed twice; merge the two entries");
    }
    return name;
  }

  private void site(Section entry, String name) {
    if (entry.has("glue")) {
      config.putSiteAttributes(name, Printer.print(expression(entry.get("glue"), 0, true)));
    }
    if (!entry.has("environment") && !entry.has("setup") && !entry.has("gatekeepers")) {
      return;
    }
    CatalogueSite.Builder site = config.getCatalogueBuilder().addSitesBuilder().setName(name);
    for (Field variable : fields(entry, "environment")) {
      site.putEnvironment(
          variable.parse(value -> ShellWords.variable(variable.key())), variable.verbatim());
    }
    entry.items("setup").forEach(command -> site.addSetup(command.verbatim()));
    Set<String> gatekeepers = new HashSet<>();
    for (Field item : entry.items("gatekeepers")) {
      Section section = item.section(Keys.GATEKEEPER);
      Gatekeeper.Builder gatekeeper =
          site.addGatekeepersBuilder().setName(nameOf(section, gatekeepers));
      Set<String> methods = new HashSet<>();
      for (Field method : section.get("access-methods").items()) {
        gatekeeper.addAccessMethods(method(method.section(Keys.ACCESS_METHOD), methods));
      }
    }
    if (site.getGatekeepersCount() == 0) {
      site.addGatekeepersBuilder()
          .setName("default")
          .addAccessMethodsBuilder()
          .setName("default")
          .addQueuesBuilder()
          .setName("default");
    }
  }

  private static String nameOf(Section section, Set<String> siblings) {
    return once(siblings, section.get("name"), section.get("name").name());
  }

  private static AccessMethod method(Section section, Set<String> siblings) {
    AccessMethod.Builder method = AccessMethod.newBuilder().setName(nameOf(section, siblings));
    section.items("roles").forEach(role -> method.addRoles(role.text()));
    section
        .find("dispatch")
        .map(field -> Dispatch.forNumber(field.choice(List.of("any", "local", "grid"))))
        .ifPresent(method::setDispatch);
    Set<String> queues = new HashSet<>();
    for (Field item : section.get("queues").items()) {
      Section keys = item.section(Keys.QUEUE);
      CatalogueQueue.Builder queue = method.addQueuesBuilder().setName(nameOf(keys, queues));
      keys.find("max-time").ifPresent(field -> queue.setMaxTimeMs(field.positiveMs()));
      keys.find("max-memory").ifPresent(field -> queue.setMaxMemoryBytes(field.bytes()));
      keys.find("max-slots")
          .ifPresent(field -> queue.setMaxSlots(field.count(1, Integer.MAX_VALUE)));
      keys.find("priority").ifPresent(field -> queue.setPriority(field.count()));
    }
    return method.build();
  }

  private void replica(Section entry, String name) {
    Replica.Builder replica = config.addReplicasBuilder().setName(name);
    Field sites = entry.get("sites");
    if (sites.isMapping()) {
      for (Field copy : sites.openSection().fields()) {
        Field site = new Field("sites", new Scalar(copy.place(), copy.key()));
        replica.addCopiesBuilder().setSite(roster.site(site).name()).setPath(copy.text());
      }
    } else {
      for (Field site : sites.items()) {
        replica.addCopiesBuilder().setSite(roster.site(site).name()).setPath(name);
      }
    }
    fields(entry, "attributes").forEach(each -> replica.putAttributes(each.key(), each.text()));
  }

  private static List<Field> fields(Section section, String key) {
    return section.find(key).map(field -> field.openSection().fields()).orElse(List.of());
  }

  /** Mappings become records, and what reads as a number or a truth value becomes one. */
  private static Expr expression(Field field, int depth, boolean record) {
    if (depth > DEEPEST) {
      throw field.bad("GLUE attributes may be nested " + DEEPEST + " deep at most");
    } else if (record || field.isMapping()) {
      return Expr.Attributes.of(
          field.openSection().fields().stream()
              .map(each -> new Expr.Attribute(each.key(), expression(each, depth + 1, false)))
              .toList());
    } else if (field.isList()) {
      return new Expr.Listed(
          field.items().stream().map(item -> expression(item, depth + 1, false)).toList());
    }
    String text = field.text();
    if (text.matches("-?\\d{1,18}")) {
      return new Expr.Literal(Value.of(Long.parseLong(text)));
    } else if (text.matches("-?\\d{1,18}\\.\\d+")) {
      return new Expr.Literal(Value.of(Double.parseDouble(text)));
    }
    return new Expr.Literal(
        field.is("true") || field.is("false") ? Value.of(field.flag()) : Value.of(text));
  }
}
