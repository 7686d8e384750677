package org.intergrid.sim.results.files;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.jr.ob.JSON;

/**
 * Keys in order, with text, numbers, lists and maps as their values, for Jackson to write. It uses
 * Jackson jr, because starting a full mapper would make a small run a third slower.
 */
public final class JsonObject extends LinkedHashMap<String, @Nullable Object> {
  private static final long serialVersionUID = 1;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  /** A number that is written with at most so many decimals, and no trailing zeros. */
  public static BigDecimal decimal(double value, int decimals) {
    BigDecimal trimmed = Figures.trimmed(value, decimals);
    // Some writers would give a whole number that ends in zeros an exponent.
    return trimmed.scale() < 0 ? trimmed.setScale(0) : trimmed;
  }

  public JsonObject with(String key, @Nullable Object value) {
    put(key, value);
    return this;
  }

  /** Leaves the key out, where {@link #with} would give it the value null. */
  public JsonObject withOptional(String key, @Nullable Object value) {
    return value == null ? this : with(key, value);
  }

  public JsonObject withAll(JsonObject more) {
    putAll(more);
    return this;
  }

  /** Writes it on one line, and leaves the stream open. */
  public void write(OutputStream out) {
    writer().build().write(this, out);
  }

  /** Writes it for people to read too, with the same line ends on every system. */
  void writeIndented(OutputStream out) throws IOException {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    writer()
        .prettyPrinter(
            new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines))
        .build()
        .write(this, out);
    out.write('\n');
  }

  private static JSON.Builder writer() {
    return JSON.builder(FACTORY)
        .enable(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.FAIL_ON_UNKNOWN_TYPE_WRITE)
        .disable(JSON.Feature.HANDLE_JAVA_BEANS);
  }
}
