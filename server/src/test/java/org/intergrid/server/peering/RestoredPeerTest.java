package org.intergrid.server.peering;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.DataBackup;
import org.intergrid.server.TestDeployment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One of two deployments that lend to each other is restored from a backup. */
@Timeout(300)
@Tag("slow")
class RestoredPeerTest {
  private static final String API = "/api/v1";
  private static final String SCENARIO = "grids: [{name: %s, sites: [{name: s, slots: 4}]}]";

  @TempDir Path folder;

  @Test
  void loansGoOnBothWaysAndOneThatTheLenderHasForgottenEnds() throws IOException {
    try (TestDeployment east = start("east")) {
      String forgotten;
      try (TestDeployment west = start("west")) {
        peer(east, "west", west);
        peer(west, "east", east);
        borrowBothWays(east, west);
        DataBackup.write(west.data(), folder.resolve("backup"));
        borrowBothWays(east, west);
        forgotten = east.admin().dve(from("west"), "running");
      }
      Files.move(folder.resolve("west/data"), folder.resolve("lost"));
      Files.move(folder.resolve("backup"), folder.resolve("west/data"));

      try (TestDeployment west = start("west")) {
        peer(east, "west", west);
        borrowBothWays(east, west);
        end(east.admin(), forgotten);
        for (TestDeployment side : List.of(east, west)) {
          side.admin().await(API + "/permissions", page -> page.path("items").isEmpty());
        }
      }
    }
  }

  private TestDeployment start(String grid) {
    return TestDeployment.start(folder.resolve(grid), SCENARIO.formatted(grid));
  }

  private static void peer(TestDeployment own, String grid, TestDeployment other) {
    own.addPeer(other, grid);
    for (String parties : List.of("east/west", "west/east")) {
      own.admin().put(API + "/contracts/" + parties, "{\"price\": 3}").expect(200);
    }
  }

  private static String from(String lender) {
    return "{\"slots\": 1, \"duration\": \"1h\", \"needs\": {\"grids\": [\"%s\"]}}"
        .formatted(lender);
  }

  private static void borrowBothWays(TestDeployment east, TestDeployment west) {
    end(east.admin(), east.admin().dve(from("west"), "running"));
    end(west.admin(), west.admin().dve(from("east"), "running"));
  }

  private static void end(CheckedClient holder, String dve) {
    holder.delete(dve).expect(200);
    holder.awaitState(dve, "ended");
  }
}
