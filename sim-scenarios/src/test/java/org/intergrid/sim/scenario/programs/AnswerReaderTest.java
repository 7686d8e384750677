package org.intergrid.sim.scenario.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class AnswerReaderTest {
  private static final String HELLO =
      """
      {"id":0,"protocol":1,"name":"mine","kind":"queue-order","summary":"Mine.","basis":"user",\
      "orders_sites":false,"sees":["running"],"calls":["end"],"usage":["half-life"],"parameters":[\
      {"name":"half-life","type":"duration","default":"7d"},{"name":"n","type":"count","default":3},\
      {"name":"way","type":"choice","choices":["up","down"],"meaning":"which way"}]}
      """;

  private static final List<String> PIECES =
      List.of(
          "null",
          "true",
          "[]",
          "{}",
          "[1]",
          "\"\"",
          "\"\\ud800\"",
          "-1",
          "1e999",
          "NaN",
          "0.5",
          "99999999999999999999",
          "\"",
          ",",
          "\n",
          "\0",
          "é",
          "[".repeat(50),
          "9".repeat(500));

  private static AnswerFields read(String output, long id) throws IOException {
    return new AnswerReader(new ByteArrayInputStream(output.getBytes(UTF_8))).read(id);
  }

  @Property(tries = 200, seed = "13")
  void answersComeBackWholeHoweverThePipeCutsThem(@ForAll List<String> texts, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    List<String> notes = texts.stream().map(text -> text.repeat(random.nextInt(20))).toList();
    StringBuilder output = new StringBuilder();
    for (int id = 0; id < notes.size(); id++) {
      output.append(
          JsonMapper.shared().writeValueAsString(Map.of("id", id, "note", notes.get(id))));
      output.append(random.nextBoolean() ? "\n" : "\r\n");
    }
    AnswerReader reader =
        new AnswerReader(
            new ByteArrayInputStream(output.toString().getBytes(UTF_8)) {
              @Override
              public int read(byte[] into) {
                return read(into, 0, 1 + random.nextInt(into.length));
              }
            });

    for (int id = 0; id < notes.size(); id++) {
      assertThat(reader.read(id).text("note")).isEqualTo(notes.get(id));
    }
    assertThat(reader.read(notes.size())).isNull();
  }

  @Property(tries = 3000, seed = "13")
  void aDamagedHelloIsReadOrElseRefusedInOneShortLine(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<MatchResult> values =
        Pattern.compile("(?<=[:\\[])(\"[^\"]*\"|\\w+|\\[[^\\[\\]{]*])")
            .matcher(HELLO)
            .results()
            .toList();
    MatchResult value = values.get(random.nextInt(values.size()));
    String piece = PIECES.get(random.nextInt(PIECES.size()));
    byte[] bytes =
        new StringBuilder(HELLO)
            .replace(value.start(), value.end(), piece)
            .toString()
            .getBytes(UTF_8);
    if (random.nextInt(3) == 0) {
      bytes[random.nextInt(bytes.length - 1)] = (byte) random.nextInt();
    }

    try {
      AnswerFields answer = new AnswerReader(new ByteArrayInputStream(bytes)).read(0);
      assertThat(ProgramDeclaration.of(answer).name()).matches("[a-z][a-z0-9-]*");
    } catch (BadAnswer e) {
      assertThat(e.getMessage()).hasSizeLessThan(600).doesNotContainPattern("\\p{Cntrl}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "protocol":1   | "protocol":2       | speaks protocol 2, and this InterGrid speaks only 1
          "protocol":1,  | ``                 | left out "protocol"
          "id":0         | "id":1             | does not have the call's "id": 0
          "id":0         | "id":0,"id":0      | not JSON
          queue-order    | pricing            | must be one of scheduler, queue-order
          queue-order    | scheduler          | unknown field 'basis'
          "sees"         | "see"              | 'sees'
          "mine"         | "My policy"        | gave the name 'My policy'
          "n"            | "way"              | two parameters one name
          "n"            | "policy"           | named a parameter 'policy'
          "duration"     | "count"            | only parameters whose type is duration
          ["end"]        | ["ask"]            | any of start, end
          ["up","down"]  | []                 | must give "choices"
          3              | 1e999              | too large
          """)
  void aBadHelloIsExplained(String good, String bad, String message) throws IOException {
    assertThat(ProgramDeclaration.of(read(HELLO, 0)).parameters()).hasSize(3);
    assertThatThrownBy(() -> ProgramDeclaration.of(read(HELLO.replace(good, bad), 0)))
        .isInstanceOf(BadAnswer.class)
        .hasMessageContaining(message);
  }

  @Test
  void theLimitsAreExact() throws IOException {
    IntFunction<String> nested =
        n -> "{\"id\":1,\"x\":" + "[".repeat(n - 1) + "]".repeat(n - 1) + "}\n";
    IntFunction<String> padded = n -> "{\"id\":1}" + " ".repeat(n - 8) + "\n";
    IntFunction<String> digits = n -> "{\"id\":1,\"x\":" + "7".repeat(n) + "}\n";

    assertThat(read(nested.apply(AnswerReader.MAX_DEPTH), 1).has("x")).isTrue();
    assertThat(read(padded.apply(AnswerReader.MAX_LINE_BYTES), 1)).isNotNull();
    assertThat(read(digits.apply(AnswerReader.MAX_DIGITS), 1).has("x")).isTrue();
    assertThatThrownBy(() -> read(nested.apply(AnswerReader.MAX_DEPTH + 1), 1))
        .hasMessageContaining("over 32 deep");
    assertThatThrownBy(() -> read(padded.apply(AnswerReader.MAX_LINE_BYTES + 1), 1))
        .hasMessageContaining("over 8 MiB");
    assertThatThrownBy(() -> read(digits.apply(AnswerReader.MAX_DIGITS + 1), 1))
        .hasMessageContaining("over 400 digits");
  }
}
