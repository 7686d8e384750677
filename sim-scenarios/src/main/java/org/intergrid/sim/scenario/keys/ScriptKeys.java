package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.PortionKind.COUNT_OR_PERCENTAGE;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_GROUP;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_NAME;
import static org.intergrid.sim.scenario.values.ReferenceKind.REQUEST_NAME;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITE_NAME;
import static org.intergrid.sim.scenario.values.ReferenceKind.TWO_GROUPS;

import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;

/** The keys of a step of {@code script}, and of its actions. */
public final class ScriptKeys {
  public static final KeySet STEP_KEYS = new KeySet("step");
  public static final KeySet ACTION_KEYS = STEP_KEYS.exactlyOne();

  public static final KeySet DESTROY_KEYS = new KeySet("destroy");

  public static final KeySet RESIZE_KEYS = new KeySet("resize");
  public static final KeySet EXTEND_KEYS = new KeySet("extend");
  public static final KeySet CUT_KEYS = new KeySet("cut");
  public static final KeySet OUTAGE_KEYS = new KeySet("outage");
  public static final KeySet MEMBER_KEYS = new KeySet("member");
  public static final KeySet SITE_OR_GRID_KEYS = MEMBER_KEYS.exactlyOne();
  public static final KeySet FAIL_KEYS = new KeySet("fail", MEMBER_KEYS);

  public static final Key<Long> AT = STEP_KEYS.required("at", DURATION, "When it happens.");
  public static final Key<Section> REQUEST =
      ACTION_KEYS.optional(
          "request", RequestKeys.REQUEST_KEYS, "Submits a [request](scenarios.md#requests).");
  public static final Key<Section> RESIZE =
      ACTION_KEYS.optional("resize", RESIZE_KEYS, "Grows or shrinks a DVE.");
  public static final Key<Section> EXTEND =
      ACTION_KEYS.optional("extend", EXTEND_KEYS, "Makes a DVE last longer.");
  public static final Key<Section> DESTROY =
      ACTION_KEYS.optional("destroy", DESTROY_KEYS, "Cancels a request, or ends its DVE.");
  public static final Key<Section> CUT =
      ACTION_KEYS.optional(
          "cut", CUT_KEYS, "Drops every message between two grids, or two groups of grids.");
  public static final Key<Section> OUTAGE =
      ACTION_KEYS.optional(
          "outage", OUTAGE_KEYS, "Silences a grid's gateway. It keeps what it had recorded.");
  public static final Key<Section> DROP =
      ACTION_KEYS.optional(
          "drop",
          MessageKeys.PICK_KEYS,
          "Loses [chosen messages](scenarios.md#chosen-messages), which their links then resend.");
  public static final Key<Section> DELAY =
      ACTION_KEYS.optional(
          "delay",
          MessageKeys.DELAY_KEYS,
          "Makes chosen messages late, and those behind them on their links.");
  public static final Key<Section> DUPLICATE =
      ACTION_KEYS.optional(
          "duplicate", MessageKeys.PICK_KEYS, "Makes chosen messages arrive twice.");
  public static final Key<Section> FAIL =
      ACTION_KEYS.optional(
          "fail",
          FAIL_KEYS,
          "Takes down a `site`, or all the sites of a `grid`. Local jobs are queued again.");
  public static final Key<Section> JOIN =
      ACTION_KEYS.optional(
          "join",
          MEMBER_KEYS,
          "A `site` or a `grid` joins, or comes back. One that joins without having left starts"
              + " out absent.");
  public static final Key<Section> LEAVE =
      ACTION_KEYS.optional(
          "leave",
          MEMBER_KEYS,
          "A `site` or a `grid` leaves: leases are lost, local jobs fail, and a grid's contracts"
              + " lapse.");
  public static final Key<Section> CONTRACT =
      ACTION_KEYS.optional(
          "contract",
          PeeringKeys.CONTRACT_KEYS,
          "Makes or replaces contracts, with the keys of a `peering` entry but `delay`.");
  public static final Key<Section> END_CONTRACT =
      ACTION_KEYS.optional(
          "end-contract",
          PeeringKeys.PARTY_KEYS,
          "Ends contracts, named as in a `peering` entry. Permissions already granted stand.");
  public static final Key<Section> JOB =
      ACTION_KEYS.optional(
          "job", JobKeys.JOB_KEYS, "Submits a job file to a [broker](scenarios.md#brokers).");
  public static final Key<Section> CANCEL =
      ACTION_KEYS.optional("cancel", JobKeys.CANCEL_KEYS, "Cancels a broker's job.");

  public static final Key<Field> DESTROYED =
      DESTROY_KEYS.required("request", REQUEST_NAME, "A scripted request's name.");

  public static final Key<Field> RESIZED = RESIZE_KEYS.share(DESTROYED, DESTROYED.meaning());
  public static final Key<Integer> NEW_SLOTS =
      RESIZE_KEYS.required("slots", POSITIVE_COUNT, "The new size.");

  public static final Key<Field> EXTENDED = EXTEND_KEYS.share(DESTROYED, DESTROYED.meaning());
  public static final Key<Long> EXTEND_BY =
      EXTEND_KEYS.required("by", POSITIVE_DURATION, "The extra time.");

  public static final Key<Field> CUT_BETWEEN =
      CUT_KEYS.required("between", TWO_GROUPS, "Two grids, or two groups.");
  public static final Key<Long> CUT_FOR =
      CUT_KEYS.required("for", POSITIVE_DURATION, "How long it lasts.");

  public static final Key<Field> OUTAGE_GATEWAY =
      OUTAGE_KEYS.required("gateway", GRID_GROUP, "The grid whose gateway is silent.");
  public static final Key<Long> OUTAGE_FOR =
      OUTAGE_KEYS.required("for", POSITIVE_DURATION, "How long it lasts.");

  public static final Key<Field> SITE =
      SITE_OR_GRID_KEYS.optional("site", SITE_NAME, "As `grid/site`.");
  public static final Key<Field> GRID =
      SITE_OR_GRID_KEYS.optional("grid", GRID_NAME, "In place of `site`: a whole grid.");

  public static final Key<Portion> FAILED_SLOTS =
      FAIL_KEYS.optional(
          "slots", COUNT_OR_PERCENTAGE, "all", "How many of each site's slots fail.");
  public static final Key<String> FAILED_NODES =
      FAIL_KEYS.optional(
          "nodes",
          TextKind.TEXT,
          "In place of `slots`: which of the site's [nodes](nodes.md#failures) fail.");
  public static final Key<Long> FAIL_FOR =
      FAIL_KEYS.optional(
          "for", POSITIVE_DURATION, "How long it lasts. With no `for`, the step is `leave`.");

  private ScriptKeys() {}
}
