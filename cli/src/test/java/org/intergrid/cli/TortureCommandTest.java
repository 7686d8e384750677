package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.policy.PricingPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TortureCommandTest {
  @TempDir Path folder;

  /** A user's policy with a bug in it. */
  public static final class Broken implements PricingPolicy {
    @Override
    public String name() {
      return "broken";
    }

    @Override
    public String summary() {
      return "Fails.";
    }

    @Override
    public long price(long minPrice, long maxPrice, double load) {
      throw new IllegalStateException("no price");
    }
  }

  @Test
  void passingSeedsWriteNothing() {
    Path out = folder.resolve("out");
    assertThat(Invocation.of("torture", "--seeds", 3, "--from", 40, "--out", out).succeeded().out())
        .startsWith("3 of 3 seeds passed");
    assertThat(out).doesNotExist();
  }

  @Test
  @Tag("slow")
  void aFailureGivesItsSeedAndAFileThatRepeatsIt() throws IOException {
    Path jar = folder.resolve("broken policy.jar");
    try (JarOutputStream entries = new JarOutputStream(Files.newOutputStream(jar))) {
      entries.putNextEntry(new JarEntry("META-INF/services/" + PricingPolicy.class.getName()));
      entries.write(Broken.class.getName().getBytes(StandardCharsets.UTF_8));
    }
    Invocation found = Invocation.of("torture", "--seeds", 25, "--plugin", jar, "--out", folder);
    assertThat(found.status()).isEqualTo(1);
    Matcher first = Pattern.compile("seed (\\d+) failed: .*no price").matcher(found.out());
    assertThat(first.find()).as(found.out()).isTrue();

    Path saved = folder.resolve("torture-" + first.group(1) + ".yaml");
    assertThat(found.out()).contains("--scenario " + saved + " --plugin '" + jar + "'");
    Invocation again = Invocation.of("torture", "--scenario", saved, "--plugin", jar);
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.out()).startsWith(first.group());
  }

  @Test
  void needsSeedsOrAScenario() {
    for (String flags : List.of("--from 3", "--seeds 0", "--seeds 1 --scenario x.yaml")) {
      Object[] words = ("torture " + flags).split(" ");
      assertThat(Invocation.of(words).status()).as(flags).isEqualTo(2);
    }
  }
}
