package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MessagesCommandTest {
  private static final String ODD = "end; <b %% \"$$é";
  private static final String SCENARIO =
      """
      grids:
        - {name: a}
        - {name: 'ODD', sites: [{name: s, slots: 8}]}
      peering: [{topology: mesh}]
      script:
        - {at: 0s, drop: {kind: quote}}
        - {at: 0s, request: {name: x, grid: a, slots: 4, duration: 1h}}
        - {at: 2h, cut: {between: [a, 'ODD'], for: 20s}}
        - {at: 2h, request: {name: 'ODD', grid: a, slots: 4, duration: 1h}}
      """
          .replace("ODD", ODD);

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void run() throws IOException {
    out = folder.resolve("out");
    Invocation.of("run", Files.writeString(folder.resolve("s.yaml"), SCENARIO), "--out", out)
        .succeeded();
  }

  private List<JsonNode> rows(String... more) {
    Object[] command =
        Stream.concat(Stream.of("messages", out, "--format", "jsonl"), Stream.of(more)).toArray();
    return Invocation.of(command)
        .succeeded()
        .out()
        .lines()
        .map(JsonMapper.shared()::readTree)
        .toList();
  }

  @Test
  void aRunHasARowForEachMessageThatItsSummaryCounts() {
    List<JsonNode> rows = rows();
    assertThat(rows)
        .hasSize(JsonMapper.shared().readTree(out.resolve("summary.json")).get("messages").asInt());
    assertThat(rows.stream().map(row -> row.get("sent").asDouble())).isSorted();
    assertThat(rows.get(0).get("kind").asString()).isEqualTo("assertion");
    assertThat(rows).allMatch(row -> row.get("arrived").isNull() == !row.get("fault").isNull());
  }

  @Test
  void oneRequestHasItsOwnRowsUpToItsRelease() {
    List<JsonNode> rows = rows("x");
    assertThat(rows).allMatch(row -> row.get("id").asString().equals("x"));
    assertThat(rows.stream().map(row -> row.get("kind").asString()))
        .startsWith("demand", "offer", "quote")
        .containsSubsequence("permission-request", "permission")
        .endsWith("release");
    assertThat(rows.get(2).toString())
        .contains("\"sent\":1.05,\"arrived\":null", "\"to\":\"gateway:a\"", "\"fault\":\"drop\"");
    assertThat(rows)
        .anyMatch(
            row -> row.get("resend").asBoolean() && row.get("kind").asString().equals("quote"));
  }

  @Test
  void onlyABrokersJobHasLaterAttempts() throws IOException {
    String yaml =
        """
        grids: [{name: a, sites: [{name: s, slots: 8}]}]
        script:
          - {at: 0s, request: {name: x, slots: 1, duration: 1m}}
          - {at: 0s, request: {name: x~2, slots: 1, duration: 1m}}
          - {at: 0s, job: {name: j, run-time: 30m, jdl: 'Executable = "scan";'}}
          - {at: 10m, fail: {site: a/s, for: 1m}}
        """;
    Invocation.of("run", Files.writeString(folder.resolve("s.yaml"), yaml), "--out", out)
        .succeeded();

    assertThat(rows("x").stream().map(row -> row.get("id").asString())).containsOnly("x");
    assertThat(rows("j").stream().map(row -> row.get("id").asString())).containsOnly("j", "j~2");
  }

  @Test
  void aSpanIncludesBothItsEnds() {
    assertThat(
            rows(ODD, "--from", "2h", "--to", "2h0.05s").stream()
                .map(row -> row.get("kind").asString() + " " + row.get("fault")))
        .containsExactly("demand null", "offer \"cut\"");
  }

  @Test
  void textSaysWhatAMessageWasLostTo() {
    assertThat(Invocation.of("messages", out).succeeded().out())
        .containsPattern("1.05s +lost .* quote +x: 4 slots .*lost to the drop step at 0s")
        .contains("lost in the cut between a and " + ODD + " from 2h to 2h20s");
  }

  @Test
  void namesStayTextInADiagram() {
    List<String> lines =
        Invocation.of("messages", out, "--format", "mermaid").succeeded().out().lines().toList();
    String text = "([\\p{L}0-9 ,./_()-]|#[0-9]+;)+";
    assertThat(lines.get(0)).isEqualTo("sequenceDiagram");
    assertThat(lines.subList(1, lines.size()))
        .allMatch(line -> line.matches("  (participant p\\d+ as |p\\d+--?(>>|x)p\\d+: )" + text))
        .anyMatch(line -> line.endsWith("as gateway end#59; #60;b #37;#37; #34;#36;#36;é"))
        .anyMatch(line -> line.matches(".*-xp\\d+: quote at 1.05s.*"));
  }

  @Test
  void aRepeatThatEndsOtherwiseIsRefused() throws IOException {
    Path resolved = out.resolve("resolved-scenario.yaml");
    Files.writeString(resolved, Files.readString(resolved).replace("1h", "61m"));
    Invocation changed = Invocation.of("messages", out);
    assertThat(changed.status()).isEqualTo(2);
    assertThat(changed.err()).contains("x ends otherwise");
  }

  @Test
  void anotherVersionsRunIsListedWithAWarning() {
    Path stored = Checkout.ROOT.resolve("cli/src/test/resources/results-format-1");
    Invocation listing = Invocation.of("messages", stored, "wide").succeeded();
    assertThat(listing.out()).containsSubsequence("demand", "offer", "permission", "release");
    assertThat(listing.err()).contains("made by InterGrid 0.1.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "xx|did you mean",
        "--format=json|jsonl",
        "--from=soon|not a duration",
        "--from=2h --to=1h|must not come before"
      })
  void aMistakeIsBadInput(String arguments, String problem) {
    Invocation wrong =
        Invocation.of(
            Stream.concat(Stream.of("messages", out), Stream.of(arguments.split(" "))).toArray());
    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.out()).isEmpty();
    assertThat(wrong.err()).contains(problem);
  }
}
