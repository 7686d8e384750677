package org.intergrid.sim.results.files;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import org.intergrid.sim.results.Figures;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** How results are written as JSON: keys in snake case and declared order, and no exponents. */
public final class ResultJson {
  public static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private ResultJson() {}

  /** A number that is written with at most so many decimals, and no trailing zeros. */
  public static BigDecimal decimal(double value, int decimals) {
    return new BigDecimal(Figures.plain(value, decimals));
  }

  /** Writes a value for people to read too, with the same line ends on every system. */
  static void writeIndented(Object value, OutputStream out) throws IOException {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    MAPPER
        .writer()
        .with(
            new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines))
        .writeValue(out, value);
    out.write('\n');
  }
}
