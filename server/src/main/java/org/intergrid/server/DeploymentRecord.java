package org.intergrid.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import java.security.KeyPair;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.LiveClock;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.peering.PermissionSigner;
import org.intergrid.server.wire.CharterNote;
import org.intergrid.sim.scenario.Grid;
import org.intergrid.sim.scenario.Scenario;

/**
 * What a deployment's nodes must agree on, kept in journal notes that only the oldest node writes.
 * Its terms are the grids, a digest of the sites and contracts, the clock, and the key that signs
 * permissions.
 */
final class DeploymentRecord {
  // Stored journals hold these names.
  private static final String TERMS = "live/charter";
  private static final String ZERO = "live/zero";
  private static final String MEMBERS = "live/members";

  private final Journal journal;

  DeploymentRecord(Journal journal) {
    this.journal = journal;
  }

  Optional<CharterNote> terms() {
    try {
      Optional<byte[]> note = journal.note(TERMS);
      return note.isEmpty() ? Optional.empty() : Optional.of(CharterNote.parseFrom(note.get()));
    } catch (InvalidProtocolBufferException e) {
      throw new CouldNotFinish(journal + ": the note " + TERMS + " is damaged", e);
    }
  }

  /** The terms, if a node with this model and speed would change nothing by joining. */
  Optional<CharterNote> termsMetBy(ScenarioModel model, double speed) {
    return terms()
        .filter(terms -> terms.getSpeed() == speed)
        .filter(
            terms -> Set.copyOf(gridsOf(model.scenario)).equals(Set.copyOf(terms.getGridsList())))
        .filter(terms -> terms.getDeclared().equals(model.declared()));
  }

  private static List<String> gridsOf(Scenario scenario) {
    return scenario.grids().stream().map(Grid::name).toList();
  }

  static LiveClock clockOf(CharterNote terms) {
    return new LiveClock(terms.getWallMs(), terms.getShownMs(), terms.getSpeed());
  }

  /** Refuses a scenario that would leave a grid's DVEs and leases with nobody to end them. */
  void check(Scenario scenario) {
    List<String> grids = gridsOf(scenario);
    String missing =
        terms().stream()
            .flatMap(terms -> terms.getGridsList().stream())
            .filter(grid -> !grids.contains(grid))
            .limit(10)
            .collect(Collectors.joining(", "));
    if (!missing.isEmpty()) {
      throw new BadInput(
          journal.toString(),
          0,
          "this journal has grids that the scenario lacks ("
              + missing
              + "); put them back, with no sites if need be, or use another --data or --journal");
    }
  }

  /** Founds the deployment, or takes it on with more grids or at another speed. */
  void write(ScenarioModel model, double speed) {
    CharterNote before = terms().orElseGet(DeploymentRecord::blank);
    LiveClock clock = clockOf(before).at(speed);
    CharterNote terms =
        before.toBuilder()
            .clearGrids()
            .addAllGrids(gridsOf(model.scenario))
            .setDeclared(model.declared())
            .setWallMs(clock.wallMs())
            .setShownMs(clock.shownMs())
            .setSpeed(clock.speed())
            .build();
    journal.putNote(TERMS, terms.toByteArray());
  }

  private static CharterNote blank() {
    KeyPair keys = PermissionSigner.newKeys();
    return CharterNote.newBuilder()
        .setSpeed(1)
        .setPrivateKey(ByteString.copyFrom(keys.getPrivate().getEncoded()))
        .setPublicKey(ByteString.copyFrom(keys.getPublic().getEncoded()))
        .build();
  }

  /** When the workload began. The first call records the time that it is given. */
  OptionalLong zeroMs(long nowMs) {
    if (journal.note(ZERO).isEmpty()) {
      journal.putNote(ZERO, Long.toString(nowMs).getBytes(UTF_8));
    }
    return OptionalLong.of(Long.parseLong(new String(journal.note(ZERO).orElseThrow(), UTF_8)));
  }

  /** The nodes that last used this journal. */
  List<Endpoint> members() {
    return journal.note(MEMBERS).stream()
        .flatMap(note -> new String(note, UTF_8).lines())
        .map(Endpoint::parse)
        .toList();
  }

  void noteMembers(List<Endpoint> members) {
    String lines = members.stream().map(Endpoint::toString).collect(Collectors.joining("\n"));
    journal.putNote(MEMBERS, lines.getBytes(UTF_8));
  }
}
