package org.intergrid.sim.scenario;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.intergrid.broker.OwnProperties;
import org.intergrid.broker.bpdl.BpdlReader;
import org.intergrid.broker.disk.LocalJobFiles;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.BrokerProperties;
import org.intergrid.broker.wire.BrokerSelection;
import org.intergrid.broker.wire.KnownUser;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.jspecify.annotations.Nullable;

/** Reads {@code brokers}, and each grid's {@code broker}, which overrides it key by key. */
final class BrokerReader {
  /** A submission travels in one request. */
  private static final long LARGEST_INPUT_QUOTA = 32 << 20;

  private static final int MOST_RETRIES = 1000;
  private static final Pattern HOST = Pattern.compile("([a-z0-9._-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?");

  private final @Nullable Section common;
  private final Map<String, Section> ownKeys;
  private final KnownNames roster;
  private final Path folder;
  private final Set<Path> files;
  private final BrokerConfig defaults;
  private final Map<String, BrokerProperties> published = new HashMap<>();

  BrokerReader(
      Section top, Map<String, Section> ownKeys, KnownNames roster, Path folder, Set<Path> files) {
    this.common = top.find("brokers").map(field -> field.section(Keys.BROKER)).orElse(null);
    this.ownKeys = ownKeys;
    this.roster = roster;
    this.folder = folder;
    this.files = files;
    BrokerConfig.Builder config =
        BrokerConfig.newBuilder()
            .setForgiveAfterMs(6 * Times.HOUR)
            .setInformationAgeMs(10 * Times.SECOND)
            .setWallMs(Times.HOUR)
            .setRetries(3)
            .setShallowRetries(10)
            .setPruneAfterMs(7 * Times.DAY)
            .setMaxJobs(10_000)
            .setUserQuotaBytes(1L << 30)
            .setInputQuotaBytes(10 << 20)
            .setOutputQuotaBytes(100 << 20);
    for (Grid grid : roster.grids()) {
      config.addGrids(grid.name());
      grid.sites().stream().filter(Site::hasRealDriver).forEach(s -> config.addRealSites(s.name()));
    }
    new CatalogueReader(roster, config).read(top);
    defaults = config.build();
  }

  BrokerConfig.Builder config(String grid) {
    BrokerConfig.Builder config =
        defaults.toBuilder().setGrid(grid).setProperties(properties(grid));
    for (String key : Keys.BROKER) {
      Field field = find(grid, key);
      if (field != null) {
        set(field, config);
      }
    }
    return config;
  }

  private @Nullable Field find(String grid, String key) {
    Section own = ownKeys.get(grid);
    if (own != null && own.has(key)) {
      return own.get(key);
    }
    return common != null && common.has(key) ? common.get(key) : null;
  }

  private void set(Field field, BrokerConfig.Builder config) {
    switch (field.key()) {
      case "peers" -> {
        for (Grid peer : field.items().isEmpty() ? List.<Grid>of() : roster.group(field)) {
          if (!peer.name().equals(config.getGrid())) {
            config.addPeers(properties(peer.name()));
          }
        }
      }
      case "selection" ->
          config.setSelection(BrokerSelection.forNumber(field.choice(List.of("ranked", "random"))));
      case "forgive-after" -> config.setForgiveAfterMs(field.limitMs());
      case "wall-time" -> config.setWallMs(field.positiveMs());
      case "retries" -> config.setRetries(field.count(0, MOST_RETRIES));
      case "shallow-retries" -> config.setShallowRetries(field.count(0, MOST_RETRIES));
      case "max-wait" -> {
        if (field.limitMs() != Times.NEVER) {
          config.setMaxWaitMs(field.limitMs());
        }
      }
      case "information-age" -> config.setInformationAgeMs(field.durationMs());
      case "prune-after" ->
          config.setPruneAfterMs(field.is("unlimited") ? Times.NEVER : field.positiveMs());
      case "max-jobs" -> config.setMaxJobs(field.count());
      case "user-quota" -> config.setUserQuotaBytes(field.bytes());
      case "input-quota" -> {
        if (field.bytes() > LARGEST_INPUT_QUOTA) {
          throw field.bad("may be at most 32MiB; let jobs find larger files in 'replicas'");
        }
        config.setInputQuotaBytes(field.bytes());
      }
      // To a driver, zero would mean no quota at all.
      case "output-quota" -> config.setOutputQuotaBytes(Math.max(1, field.bytes()));
      case "allowed-hosts" -> field.items().forEach(item -> config.addAllowedHosts(host(item)));
      case "users" -> field.items().forEach(item -> config.addUsers(user(item)));
      default -> {}
    }
  }

  private static String host(Field field) {
    String host = field.text().toLowerCase(Locale.ROOT);
    if (!HOST.matcher(host).matches()) {
      throw field.bad("'" + host + "' is not a host; write HOST or HOST:PORT, with no scheme or *");
    }
    return host;
  }

  private KnownUser user(Field field) {
    Section user = field.section(Keys.BROKER_USER);
    return KnownUser.newBuilder()
        .setName(user.get("name").text())
        .addAllRoles(user.items("roles").stream().map(Field::text).toList())
        .setSite(user.find("site").map(site -> roster.site(site).name()).orElse(""))
        .build();
  }

  private BrokerProperties properties(String grid) {
    return published.computeIfAbsent(
        grid,
        name -> {
          Field bpdl = find(name, "bpdl");
          BrokerProperties properties = bpdl == null ? OwnProperties.standard() : bpdl(bpdl);
          return properties.toBuilder().setName(name).build();
        });
  }

  private BrokerProperties bpdl(Field field) {
    try {
      Path file = field.parse(folder::resolve);
      BrokerProperties properties = BpdlReader.read(LocalJobFiles.source(file));
      files.add(file);
      return properties;
    } catch (IOException e) {
      throw field.bad("'" + field.text() + "' cannot be read: " + e.getMessage());
    }
  }
}
