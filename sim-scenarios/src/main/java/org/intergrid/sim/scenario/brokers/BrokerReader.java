package org.intergrid.sim.scenario.brokers;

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
import org.intergrid.broker.wire.KnownUser;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.keys.BrokerKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;

/** Reads {@code brokers}, and each grid's {@code broker}, which overrides it key by key. */
public final class BrokerReader {
  private static final Pattern HOST = Pattern.compile("([a-z0-9._-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?");

  private final Section common;
  private final Map<String, Section> ownKeys;
  private final KnownNames names;
  private final Path folder;
  private final Set<Path> files;

  /** What every broker knows alike: the grids, the real sites and the catalogues. */
  private final BrokerConfig shared;

  private final Map<String, BrokerProperties> propertiesByGrid = new HashMap<>();

  /**
   * Reads the catalogues at once, and a broker's own keys when its configuration is asked for.
   *
   * @param ownKeys the {@code broker} of each grid that has one
   * @param realSites the sites whose drivers start real machines
   * @param files gains each BPDL file that is read
   */
  public BrokerReader(
      Section top,
      Map<String, Section> ownKeys,
      KnownNames names,
      List<String> realSites,
      Path folder,
      Set<Path> files) {
    this.common = top.nested(TopLevelKeys.BROKERS);
    this.ownKeys = ownKeys;
    this.names = names;
    this.folder = folder;
    this.files = files;
    BrokerConfig.Builder config =
        BrokerConfig.newBuilder().addAllGrids(names.grids()).addAllRealSites(realSites);
    new CatalogueReader(names, config).read(top);
    shared = config.build();
  }

  public BrokerConfig.Builder config(String grid) {
    Section keys = keysOf(grid);
    BrokerConfig.Builder config = shared.toBuilder().setGrid(grid).setProperties(properties(grid));
    for (String peer : peers(keys)) {
      if (!peer.equals(grid)) {
        config.addPeers(properties(peer));
      }
    }
    config.setSelectionValue(keys.get(BrokerKeys.SELECTION));
    config.setForgiveAfterMs(keys.get(BrokerKeys.FORGIVE_AFTER).orElse(Times.NEVER));
    config.setWallMs(keys.get(BrokerKeys.WALL_TIME));
    config.setRetries(keys.get(BrokerKeys.RETRIES));
    config.setShallowRetries(keys.get(BrokerKeys.SHALLOW_RETRIES));
    keys.get(BrokerKeys.MAX_WAIT).ifPresent(config::setMaxWaitMs);
    config.setInformationAgeMs(keys.get(BrokerKeys.INFORMATION_AGE));
    config.setPruneAfterMs(keys.get(BrokerKeys.PRUNE_AFTER).orElse(Times.NEVER));
    config.setMaxJobs(keys.get(BrokerKeys.MAX_JOBS));
    config.setUserQuotaBytes(keys.get(BrokerKeys.USER_QUOTA));
    config.setInputQuotaBytes(keys.get(BrokerKeys.INPUT_QUOTA));
    // To a driver, zero would mean no quota at all.
    config.setOutputQuotaBytes(Math.max(1, keys.get(BrokerKeys.OUTPUT_QUOTA)));
    keys.items(BrokerKeys.ALLOWED_HOSTS).forEach(host -> config.addAllowedHosts(host(host)));
    keys.items(BrokerKeys.USERS).forEach(user -> config.addUsers(user(user)));
    return config;
  }

  private Section keysOf(String grid) {
    Section own = ownKeys.get(grid);
    return own == null ? common : own.over(common);
  }

  /** Here a group may be empty, so that one grid can do without the common peers. */
  private List<String> peers(Section keys) {
    Field peers = keys.given(BrokerKeys.PEERS).orElse(null);
    return peers == null || peers.items().isEmpty() ? List.of() : names.group(peers);
  }

  private static String host(Field field) {
    String host = field.text().toLowerCase(Locale.ROOT);
    if (!HOST.matcher(host).matches()) {
      throw field.bad("'" + host + "' is not a host; write HOST or HOST:PORT, with no scheme or *");
    }
    return host;
  }

  private KnownUser user(Section user) {
    return KnownUser.newBuilder()
        .setName(user.get(BrokerKeys.USER_NAME))
        .addAllRoles(user.items(BrokerKeys.USER_ROLES))
        .setSite(user.given(BrokerKeys.USER_SITE).map(names::site).orElse(""))
        .build();
  }

  /** What a grid's broker says that it can do. */
  private BrokerProperties properties(String grid) {
    return propertiesByGrid.computeIfAbsent(
        grid,
        name -> {
          BrokerProperties properties =
              keysOf(name)
                  .given(BrokerKeys.BPDL)
                  .map(this::bpdl)
                  .orElseGet(OwnProperties::standard);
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
