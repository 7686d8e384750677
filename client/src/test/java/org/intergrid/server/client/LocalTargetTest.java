package org.intergrid.server.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalTargetTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"overwrite", "append"})
  void aPipeIsWrittenToAndNotReplaced(String creation) throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    // A pipe that is opened for both reading and writing does not wait for another party.
    try (RandomAccessFile reader = new RandomAccessFile(pipe.toFile(), "rw")) {
      new LocalTarget(pipe, creation).write(new ByteArrayInputStream("hi\n".getBytes(UTF_8)), 3);

      assertThat(Files.isRegularFile(pipe)).isFalse();
      assertThat(reader.readLine()).isEqualTo("hi");
    }
  }

  @ParameterizedTest
  @CsvSource({"overwrite, new", "append, oldnew", "dont-overwrite, old"})
  void aLinkIsFollowedAndNotReplaced(String creation, String expected) throws Exception {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);

    new LocalTarget(link, creation).write(new ByteArrayInputStream("new".getBytes(UTF_8)), 3);

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"overwrite", "append"})
  void aLinkToAMissingFileMakesThatFile(String creation) throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("later"));

    new LocalTarget(link, creation).write(new ByteArrayInputStream("new".getBytes(UTF_8)), 3);

    assertThat(folder.resolve("later")).hasContent("new");
  }
}
