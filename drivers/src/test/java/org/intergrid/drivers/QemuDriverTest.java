package org.intergrid.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.drivers.Site.job;
import static org.intergrid.testing.Await.until;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.intergrid.protocol.wire.CheckMachines;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.protocol.wire.UpdateMachines;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class QemuDriverTest {
  private static final String IMAGES = System.getenv("INTERGRID_TEST_IMAGES");

  @TempDir Path root;

  @BeforeEach
  void needsTheGuest() {
    assumeTrue(IMAGES != null, "set INTERGRID_TEST_IMAGES to what drivers/guest/build.sh made");
  }

  private static String get(String endpoint) throws Exception {
    try (InputStream in = URI.create("http://" + endpoint + "/").toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  @Test
  void eachSlotBootsItsOwnGuestWhichIsAdoptedAndThenDestroyed() throws Exception {
    try (Site site = new Site(root, "qemu", Map.of("repository", IMAGES, "image", "tiny"))) {
      site.send(Site.lease("a").setJobId("Grid/Site#7").setSlots(2).build());
      List<Machine> machines = site.expect(MachinesStarted.class).getMachinesList();
      assertThat(machines)
          .extracting(Machine::getHostName)
          .containsExactly("grid-site-7-0061-0", "grid-site-7-0061-1");
      // A shared disk would give the file two lines. Each guest first reaches the other by name.
      String serve =
          """
          hostname >>/etc/index.html; httpd -p 81 -h /etc
          until wget -qO- "http://node-$((1 - INTERGRID_MACHINE)):81" | grep -v "$(hostname)"; do sleep 0.1; done
          exec httpd -f -p 80 -h /etc
          """;
      var web = job("sh", "-c", serve).setName("web").setAwaited(false).setPort(80);
      site.deploy("a", web);
      ServicesDeployed deployed = site.expect(ServicesDeployed.class);

      site.restart();
      site.send(KeepMachines.newBuilder().addStarted("a").build());
      assertThat(site.expect(ServicesDeployed.class)).isEqualTo(deployed);
      List<Long> pids = new ArrayList<>();
      for (Machine machine : deployed.getMachinesList()) {
        assertThat(machine.getEndpointsOrThrow("web")).startsWith("127.0.0.1:");
        assertThat(get(machine.getEndpointsOrThrow("web"))).isEqualTo(machine.getHostName());
        Path claim = site.leaseFolders().get(0).resolve("vm-" + pids.size() + ".claim");
        pids.add(Long.valueOf(Files.readAllLines(claim).get(1).split(" ")[0]));
      }
      assertThat(pids).allMatch(Processes::isRunning);

      site.send(UpdateMachines.newBuilder().setId("a").setSlots(1).build());
      Path overlay = site.leaseFolders().get(0).resolve("vm-1.qcow2");
      until("the second guest is given up", () -> !Files.exists(overlay));
      assertThat(pids).map(Processes::isRunning).containsExactly(true, false);
      site.restart();
      site.send(CheckMachines.newBuilder().setId("a").build());
      site.expect(MachinesChecked.class);
      assertThat(get(deployed.getMachines(0).getEndpointsOrThrow("web"))).endsWith("-0");

      site.stop("a");
      until("the lease is removed", () -> site.leaseFolders().isEmpty());
      assertThat(pids).noneMatch(Processes::isRunning);
    }
  }

  @Test
  void aJobRunsInAGuestFromAUrlAndOnlyListedSoundImagesAreUsed() throws Exception {
    List<String> asked = new CopyOnWriteArrayList<>();
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/images/",
        exchange -> {
          String name = exchange.getRequestURI().getPath().substring("/images/".length());
          asked.add(name);
          exchange.sendResponseHeaders(200, 0);
          try (var out = exchange.getResponseBody()) {
            if (name.equals("SHA256SUMS")) {
              out.write(("0".repeat(64) + "  altered.raw\r\n").getBytes(UTF_8));
            }
            Files.copy(Path.of(IMAGES, name.replace("altered", "tiny")), out);
          }
        });
    server.start();
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/images";
    try (Site site = new Site(root, "qemu", Map.of("repository", url, "accelerator", "tcg"))) {
      site.send(Site.lease("a").setImage(Image.newBuilder().setName("../tiny")).build());
      assertThat(site.failure())
          .isEqualTo("there is no image '../tiny'; the site has: altered, tiny");
      site.send(Site.lease("b").setImage(Image.newBuilder().setName("altered")).build());
      assertThat(site.failure()).contains("could not fetch altered.raw: its SHA-256 is");
      assertThat(site.folder().resolve("images")).isEmptyDirectory();

      site.send(Site.lease("c").setImage(Image.newBuilder().setName("tiny")).build());
      site.expect(MachinesStarted.class);
      SandboxTest.checkRoundTrip(site, "c");
      site.send(Site.lease("d").setImage(Image.newBuilder().setName("tiny")).build());
      site.expect(MachinesStarted.class);
      LeftOutputTest.runEndlessJob(site, "d", "");
      assertThat(site.output(site.collect("d"))).isEqualTo(LeftOutputTest.WRITTEN);
      assertThat(asked)
          .containsOnly("SHA256SUMS", "altered.raw", "tiny.raw", "tiny.kernel", "tiny.initrd");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aGuestThatNeverComesUpFailsItsLease() throws Exception {
    var parameters =
        Map.of("repository", IMAGES, "image", "tiny", "accelerator", "tcg", "boot-timeout", "1ms");
    try (Site site = new Site(root, "qemu", parameters)) {
      site.send(Site.lease("a").build());
      assertThat(site.failure()).contains("did not come up in time");
    }
  }
}
