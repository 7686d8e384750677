package org.intergrid.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  private static String savedAndRead(String text, String charset) {
    return TextFiles.decode(text.getBytes(Charset.forName(charset))).replace("\ufeff", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Göteborg", "Besançon", "Tromsø", "Þórshöfn", "cœur – “x” 5 €", "é"})
  void aSingleNameIsEnoughToTellUtf8FromWindows1252(String name) {
    assertThat(savedAndRead("name: " + name, "UTF-8")).isEqualTo("name: " + name);
    assertThat(savedAndRead("name: " + name, "windows-1252")).isEqualTo("name: " + name);
  }

  @Test
  void aReplacementCharacterInValidUtf8DoesNotMakeItWindows1252() {
    assertThat(savedAndRead("Zoë \ufffd", "UTF-8")).isEqualTo("Zoë \ufffd");
  }

  @Provide
  Arbitrary<String> unicodeCharsets() {
    return Arbitraries.of(
        "UTF-8",
        "UTF-16",
        "UTF-16BE",
        "UTF-16LE",
        "x-UTF-16LE-BOM",
        "X-UTF-32BE-BOM",
        "X-UTF-32LE-BOM");
  }

  @Provide
  Arbitrary<String> namesInAnyScript() {
    return Arbitraries.of("a", "ö", "ł", "д", "東", "ไ", "🚀", "~{", "\u001b$B", " ")
        .list()
        .map(letters -> String.join("", letters));
  }

  @Property(seed = "1252")
  void anyTextInAnyUnicodeFormReadsBack(
      @ForAll("namesInAnyScript") String name, @ForAll("unicodeCharsets") String charset) {
    assertThat(savedAndRead("a:" + name, charset)).isEqualTo("a:" + name);
  }

  @Property(seed = "1252")
  void noBytesAreRefusedOrDropped(@ForAll byte[] bytes) {
    assertThat(TextFiles.decodeNarrow(bytes, 0, bytes.length).length())
        .isBetween((bytes.length + 2) / 3, bytes.length);
  }
}
