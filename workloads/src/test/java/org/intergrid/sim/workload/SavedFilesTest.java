package org.intergrid.sim.workload;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.workload.Logs.list;
import static org.intergrid.sim.workload.Logs.pack;
import static org.intergrid.sim.workload.Logs.read;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.log.ReadOptions;
import org.intergrid.sim.workload.log.TraceLimits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedFilesTest {
  private static final Map<String, Function<String, byte[]>> WAYS =
      Map.ofEntries(
          Map.entry("BOM", text -> ("\uFEFF" + text).getBytes(UTF_8)),
          Map.entry("CRLF", text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
          Map.entry("CR", text -> text.replace("\n", "\r").getBytes(UTF_8)),
          Map.entry("blank lines", text -> ("\n" + text.replace("\n", " \n\t\n")).getBytes(UTF_8)),
          Map.entry("no last line end", text -> text.strip().getBytes(UTF_8)),
          Map.entry("tabs", text -> text.replaceAll("(\\d) (?=[-\\d])", "$1\t").getBytes(UTF_8)),
          Map.entry("spaces", text -> text.replace("\t", "   ").getBytes(UTF_8)),
          Map.entry("UTF-16", text -> text.getBytes(UTF_16)),
          Map.entry("UTF-16 with no mark", text -> text.getBytes(UTF_16LE)),
          Map.entry("Windows", text -> text.getBytes(Charset.forName("windows-1252"))),
          Map.entry("NFD", text -> Normalizer.normalize(text, Normalizer.Form.NFD).getBytes(UTF_8)),
          Map.entry("gz", text -> pack("gz", text.getBytes(UTF_8))),
          Map.entry("bz2", text -> pack("bz2", text.getBytes(UTF_8))),
          Map.entry("xz", text -> pack("xz", text.getBytes(UTF_8))),
          Map.entry("gz in zip", text -> pack("zip", pack("gz", text.getBytes(UTF_16)))));

  @TempDir Path folder;

  static Stream<String> ways() {
    return WAYS.keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("ways")
  void everyFormatGivesTheCleanFilesJobs(String way) {
    Map.of(Logs.SWF, "Genève", Logs.GWF, "Tromsø", Logs.SACCT, "été")
        .forEach(
            (text, partition) -> {
              TraceOptions one = TraceOptions.builder().partitions(List.of(partition)).build();
              for (TraceOptions options : List.of(TraceOptions.ALL, one)) {
                Workload clean = read(folder, text, options);
                Workload saved = read(folder, WAYS.get(way).apply(text), options);
                assertThat(list(saved)).isNotEmpty().isEqualTo(list(clean));
                assertThat(saved.skipped()).isEqualTo(clean.skipped());
              }
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zip"})
  void refusesAnArchiveThatIsCutShortEvenWhenLenient(String kind) {
    byte[] whole = pack(kind, Logs.SACCT.getBytes(UTF_8));

    assertThatThrownBy(() -> read(folder, Arrays.copyOf(whole, whole.length / 2), Logs.LENIENT))
        .isInstanceOf(BadInput.class)
        .hasMessageMatching(".*log: is (cut short|damaged).*");
  }

  @Test
  void refusesAZipOfTwoLogs() throws IOException {
    Path file = folder.resolve("two.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String name : List.of("a.swf", "b.swf")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(Logs.SWF.getBytes(UTF_8));
      }
    }

    assertThatThrownBy(() -> new Traces().summary(file, ReadOptions.STRICT))
        .hasMessageContaining("more than one file, 'a.swf' and 'b.swf'");
  }

  @Test
  void refusesWhatIsNoLog() {
    assertThatThrownBy(() -> read(folder, "")).hasMessageContaining("log: is empty");
    assertThatThrownBy(() -> read(folder, "\n<html>"))
        .hasMessageContaining("log:2: this is not how a log begins");
    assertThatThrownBy(() -> new Traces().summary(folder, ReadOptions.STRICT))
        .hasMessageContaining("is a folder");
    assertThatThrownBy(() -> new Traces().summary(folder.resolve("x"), ReadOptions.STRICT))
        .hasMessageContaining("x: there is no such file");
  }

  @Test
  void holdsToItsLimits() throws IOException {
    byte[] thrice = pack("gz", pack("gz", pack("gz", Logs.SWF.getBytes(UTF_8))));
    Path bomb = folder.resolve("bomb.gz");
    byte[] member = pack("gz", (" ".repeat(TraceLimits.LINE_BYTES - 1) + "\n").getBytes(UTF_8));
    try (OutputStream out = Files.newOutputStream(bomb)) {
      for (int i = 0; i < 200; i++) {
        out.write(member);
      }
    }

    assertThatThrownBy(() -> read(folder, Logs.SWF + "9".repeat(2 << 20), Logs.LENIENT))
        .hasMessageContaining("log:6: the line is over 1 MiB");
    assertThatThrownBy(() -> read(folder, thrice, TraceOptions.ALL))
        .hasMessageContaining("packed more than twice");
    assertThatThrownBy(() -> new Traces().summary(bomb, ReadOptions.STRICT))
        .hasMessageContaining("over 250 times its size");
  }
}
