package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.ReferenceKind.FILE_PATH;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_GROUP;
import static org.intergrid.sim.scenario.values.ReferenceKind.HOST_NAME;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITE_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import java.util.Optional;
import org.intergrid.broker.wire.BrokerSelection;
import org.intergrid.sim.scenario.values.BoundedKind;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.CountKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;

/** The keys of {@code brokers}, and of a grid's {@code broker}. */
public final class BrokerKeys {
  public static final KeySet BROKER_KEYS = new KeySet("broker");
  public static final KeySet USER_KEYS = new KeySet("broker-user");

  private static final CountKind RETRY_COUNT = COUNT.upTo(1000);

  public static final Key<Field> PEERS =
      BROKER_KEYS.optional("peers", GRID_GROUP, "none", "Grids whose brokers it may hand jobs to.");
  public static final Key<Integer> SELECTION =
      BROKER_KEYS.withDefault(
          "selection",
          ChoiceKind.of("ranked", BrokerSelection.RANKED_VALUE)
              .or("random", BrokerSelection.RANDOM_VALUE),
          "ranked",
          "How it chooses among the brokers that fit.");
  public static final Key<Optional<Long>> FORGIVE_AFTER =
      BROKER_KEYS.withDefault(
          "forgive-after",
          DURATION.orUnlimited(),
          "6h",
          "A rank that has not moved for this long is fresh again.");
  public static final Key<Field> BPDL =
      BROKER_KEYS.optional(
          "bpdl", FILE_PATH, "InterGrid's own", "A BPDL file that says what this broker can do.");
  public static final Key<Long> WALL_TIME =
      BROKER_KEYS.withDefault(
          "wall-time", POSITIVE_DURATION, "1h", "What is booked for a job that does not say.");
  public static final Key<Integer> RETRIES =
      BROKER_KEYS.withDefault(
          "retries",
          RETRY_COUNT,
          "3",
          "Resubmissions of a job that is lost while it runs, unless the job says.");
  public static final Key<Integer> SHALLOW_RETRIES =
      BROKER_KEYS.withDefault(
          "shallow-retries",
          RETRY_COUNT,
          "10",
          "Further resubmissions of a job that has not begun, unless the job says.");
  public static final Key<Optional<Long>> MAX_WAIT =
      BROKER_KEYS.withDefault(
          "max-wait",
          DURATION.orUnlimited(),
          UNLIMITED,
          "How long an attempt may wait for slots before other queues are tried.");
  public static final Key<Long> INFORMATION_AGE =
      BROKER_KEYS.withDefault(
          "information-age",
          DURATION,
          "10s",
          "How long what gateways said of their sites is used.");
  public static final Key<Optional<Long>> PRUNE_AFTER =
      BROKER_KEYS.withDefault(
          "prune-after",
          POSITIVE_DURATION.orUnlimited(),
          "7d",
          "How long an ended job and its sandboxes are kept.");
  public static final Key<Integer> MAX_JOBS =
      BROKER_KEYS.withDefault(
          "max-jobs",
          COUNT,
          "10000",
          "The most unfinished jobs that a user of the web API may have.");
  public static final Key<Long> USER_QUOTA =
      BROKER_KEYS.withDefault(
          "user-quota",
          SIZE,
          "1GiB",
          "A user whose sandboxes would pass this in all cannot submit.");

  /** It has an upper bound because a whole submission travels in one web request. */
  public static final Key<Long> INPUT_QUOTA =
      BROKER_KEYS.withDefault(
          "input-quota",
          BoundedKind.atMost(
              SIZE, "32MiB", "may be at most {most}; let jobs find larger files in 'replicas'"),
          "10MiB",
          "The most input that one submission may bring.");

  public static final Key<Long> OUTPUT_QUOTA =
      BROKER_KEYS.withDefault(
          "output-quota", SIZE, "100MiB", "The most output that one job may bring back.");
  public static final Key<List<Field>> ALLOWED_HOSTS =
      BROKER_KEYS.optional(
          "allowed-hosts",
          HOST_NAME.list(),
          "none",
          "Hosts, as HOST or HOST:PORT, that jobs' files may be fetched from and sent to.");
  public static final Key<List<Section>> USERS =
      BROKER_KEYS.optional(
          "users", USER_KEYS.entries(), "Users' roles and own sites, for the catalogue.");

  public static final Key<String> USER_NAME = USER_KEYS.required("name", TEXT, "The user.");
  public static final Key<List<String>> USER_ROLES =
      USER_KEYS.optional("roles", TEXT.list(), "The roles that the user holds.");
  public static final Key<Field> USER_SITE =
      USER_KEYS.optional("site", SITE_NAME, "Where the user works, as `grid/site`.");

  private BrokerKeys() {}
}
