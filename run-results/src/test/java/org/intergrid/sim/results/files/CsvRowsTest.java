package org.intergrid.sim.results.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class CsvRowsTest {
  private static String written(Consumer<CsvRows> fields) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CsvRows rows = new CsvRows(bytes);
    fields.accept(rows);
    rows.endRow().flush();
    return bytes.toString(UTF_8);
  }

  private static String exact(long value, int decimals) {
    return BigDecimal.valueOf(value, decimals).stripTrailingZeros().toPlainString();
  }

  @Property(seed = "1")
  void numbersAreExact(@ForAll long value) {
    assertThat(written(rows -> rows.number(value).seconds(value).money(value)))
        .isEqualTo(value + "," + exact(value, 3) + "," + exact(value, 6) + "\n");
  }

  @Property(seed = "1")
  void anyTextIsNoFormulaAndComesBack(
      @ForAll
          @Chars({'=', '+', '-', '@', '\'', '"', ',', ';', ' ', '\t', '\r', '\n', 'a', 'é', '北'})
          @StringLength(max = 5)
          String text) {
    List<String> fields =
        CsvReader.builder()
            .ofCsvRecord(written(rows -> rows.text(text).number(1)))
            .iterator()
            .next()
            .getFields();
    assertThat(fields).hasSize(2);
    assertThat(fields.get(0)).doesNotContainPattern("\\A\\s*[-=+@]");
    assertThat(CsvRows.original(fields.get(0))).isEqualTo(text);
  }

  @Example
  void numbersAreExactOnBothSidesOfEachPowerOfTenAndOfTwo() {
    for (int power = 0; power < 63; power++) {
      for (long edge : new long[] {1L << power, BigDecimal.TEN.pow(power % 19).longValueExact()}) {
        numbersAreExact(edge - 1);
        numbersAreExact(edge);
      }
    }
  }

  @Example
  void fieldsMayMeetOrPassTheEndOfTheBuffer() {
    for (int length = 65_490; length < 65_545; length++) {
      String text = "x".repeat(length);
      assertThat(written(rows -> rows.text(text).empty().seconds(-1500).text("é").text(text)))
          .isEqualTo(text + ",,-1.5,é," + text + "\n");
    }
  }
}
