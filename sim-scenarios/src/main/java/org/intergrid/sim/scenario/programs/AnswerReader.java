package org.intergrid.sim.scenario.programs;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads a program's standard output: one JSON object on each line, in UTF-8. */
final class AnswerReader {
  static final int MAX_LINE_BYTES = 8 << 20;
  static final int MAX_DEPTH = 32;
  static final int MAX_DIGITS = 400;

  /** It writes only ASCII, which a program reads rightly in any locale. */
  static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxNumberLength(MAX_DIGITS)
                          .maxNameLength(MAX_LINE_BYTES)
                          .build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private static final String STRAY =
      "; standard output is only for answers, so print all else on standard error, which --policy-stderr shows";

  private final InputStream in;
  private final byte[] buffer = new byte[8192];

  /** What has come of the present line. Its methods are synchronized, so any thread may read it. */
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  private int from;
  private int to;

  AnswerReader(InputStream in) {
    this.in = in;
  }

  /**
   * The answer to a call, less its id, or null if the output ends first.
   *
   * @throws BadAnswer if the next line is anything else
   */
  @Nullable AnswerFields read(long id) throws IOException {
    ByteBuffer bytes = line();
    if (bytes == null) {
      return null;
    }
    String text = decode(bytes);
    if (text.isBlank()) {
      throw new BadAnswer("printed an empty line" + STRAY);
    }
    if (!(parse(text) instanceof ObjectNode answer)) {
      throw new BadAnswer("printed " + shown(text) + ", which is not a JSON object" + STRAY);
    }
    JsonNode given = answer.remove("id");
    if (given == null || !AnswerFields.isLong(given) || given.longValue() != id) {
      throw new BadAnswer(
          "printed %s, which does not have the call's \"id\": %d%s"
              .formatted(shown(text), id, STRAY));
    }
    requireFinite(answer);
    return new AnswerFields(answer);
  }

  /** For a message: what the program has printed of a line that it has not ended, if anything. */
  String unfinishedLine() {
    String text = line.toString(StandardCharsets.UTF_8);
    return text.isEmpty() ? "" : ", only " + shown(text) + " with no newline";
  }

  private @Nullable ByteBuffer line() throws IOException {
    while (true) {
      int end = from;
      while (end < to && buffer[end] != '\n') {
        end++;
      }
      line.write(buffer, from, end - from);
      if (line.size() > MAX_LINE_BYTES) {
        throw new BadAnswer("printed a line of over " + (MAX_LINE_BYTES >> 20) + " MiB");
      } else if (end < to) {
        from = end + 1;
        byte[] whole = line.toByteArray();
        line.reset();
        return ByteBuffer.wrap(whole);
      }
      from = 0;
      to = Math.max(0, in.read(buffer));
      if (to == 0) {
        return null;
      }
    }
  }

  private static String decode(ByteBuffer bytes) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new BadAnswer("printed a line that is not UTF-8");
    }
  }

  private static JsonNode parse(String line) {
    try {
      return JSON.readTree(line);
    } catch (StreamConstraintsException e) {
      throw new BadAnswer(
          "printed JSON that nests over %d deep, or has a number of over %d digits"
              .formatted(MAX_DEPTH, MAX_DIGITS));
    } catch (JacksonException e) {
      String why =
          line.startsWith("{") ? " (" + cut(String.valueOf(e.getOriginalMessage()), 60) + ")" : "";
      throw new BadAnswer("printed " + shown(line) + ", which is not JSON" + why + STRAY);
    }
  }

  private static void requireFinite(JsonNode value) {
    if (value.isDouble() && !Double.isFinite(value.doubleValue())) {
      throw new BadAnswer("gave a number that is too large for a double");
    }
    value.forEach(AnswerReader::requireFinite);
  }

  /** A program's text, short and safe enough for a message. */
  static String shown(Object text) {
    return "'" + cut(text.toString(), 200) + "'";
  }

  private static String cut(String text, int most) {
    return Figures.printable(text.length() > most ? text.substring(0, most) + "..." : text);
  }
}
