package org.intergrid.acceptance.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.TextFormat;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.tools.ToolProvider;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks of ReleasePromisesTest notice each kind of break, and let additions pass. */
@Tag("slow")
class BreakDetectionTest {
  private static final Path PROTOCOL = Checkout.ROOT.resolve("protocol/target/classes");

  @TempDir Path folder;

  /** Compiles a public type called Api, beside an internal interface called Hidden. */
  private PublicTypes compile(String declaration) throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    Path source = classes.resolve("Api.java");
    Files.writeString(
        source,
        """
        package org.intergrid.sample;
        import java.util.List;
        import org.intergrid.protocol.*;
        interface Hidden {}
        @PublicApi public
        """
            + declaration);
    // With the tests' whole class path, each compilation would take a second.
    String[] arguments = {"-proc:none", "-cp", PROTOCOL.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return new PublicTypes(new ClassFileImporter().importPath(classes));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          interface Api { int a(); }          | interface Api {}                             | Api has a(): int
          interface Api { int a(); }          | interface Api { long a(); }                  | Api has a(): int
          interface Api { int a(); }          | interface Api { @InternalApi int a(); }      | Api has a(): int
          interface Api { List<Long> a(); }   | interface Api { List<String> a(); }          | Api has a()
          interface Api { void a(int n); }    | interface Api { void a(long n); }            | Api has a(int)
          interface Api { void a(); }         | interface Api { void a() throws Exception; } | Api has a()
          interface Api {}                    | interface Api { void b(); }                  | Api requires b()
          interface Api {}                    | interface Api extends Runnable {}            | Api requires run()
          interface Api { default void a(){}} | interface Api { void a(); }                  | Api requires a()
          interface Api extends Cloneable {}  | interface Api {}                             | Api extends Cloneable
          class Api {}                        | final class Api {}                           | Api can be extended
          class Api { public int n; }         | class Api { public static int n; }           | Api has n: int
          record Api(int a) {}                | record Api(int a, int b) {}                  | Api has <init>(int)
          enum Api { A, B }                   | enum Api { A }                               | Api has static final B
          """)
  void aChangeToTheApiIsABreak(String before, String after, String named) throws IOException {
    assertThat(compile(after).breaksOf(compile(before).signatures()))
        .anyMatch(line -> line.contains(named));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          interface Api {}            | interface Api { default void b() {} interface New { void c(); } }
          interface Api { void a(); } | interface Api { default void a() {} }
          final class Api {}          | class Api { public void b() {} }
          enum Api { A }              | enum Api { A, B }
          record Api(int a) { @InternalApi public Api {} } | record Api(int a, int b) {}
          """)
  void anAdditionIsNoBreak(String before, String after) throws IOException {
    assertThat(compile(after).breaksOf(compile(before).signatures())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "interface Api { Hidden a(); }, 1",
    "interface Api { void a(List<? extends Hidden[]> all); }, 1",
    "interface Api extends Hidden {}, 1",
    "class Api { public static class Inner { protected Hidden field; } }, 1",
    "record Api(Hidden part) {}, 2",
    "record Api(@InternalApi Hidden part) { @InternalApi public Api {} }, 0",
    "class Api { Hidden field; }, 0"
  })
  void anInternalTypeInASignatureIsALeakUnlessTheMemberIsMarked(String declaration, int leaks)
      throws IOException {
    assertThat(compile(declaration).leaks()).hasSize(leaks);
  }

  private static List<String> message(String javaName, String... fields)
      throws IOException, DescriptorValidationException {
    DescriptorProto.Builder message = DescriptorProto.newBuilder().setName("M");
    for (String field : fields) {
      message.addField(TextFormat.parse(field, FieldDescriptorProto.class));
    }
    FileDescriptorProto file = FileDescriptorProto.newBuilder().addMessageType(message).build();
    return WireFormat.of(
        javaName, FileDescriptor.buildFrom(file, new FileDescriptor[0]).getMessageTypes().get(0));
  }

  @Test
  void aMessageMayGainAFieldButNotMoveOrChangeOne() throws Exception {
    String field = "name: 'a' number: 1 type: TYPE_INT64";
    List<String> released = message("wire.M", field);

    assertThat(message("wire.M", field, "name: 'b' number: 2 type: TYPE_BOOL"))
        .containsAll(released);
    assertThat(
            List.of(
                message("moved.M", field),
                message("wire.M"),
                message("wire.M", field.replace('1', '2')),
                message("wire.M", field.replace("INT64", "SINT64")),
                message("wire.M", field + " label: LABEL_REPEATED")))
        .noneMatch(changed -> changed.containsAll(released));
  }

  private Set<String> artifactsWith(String dependency) throws IOException {
    Path target = Files.createDirectories(folder.resolve("rma/target"));
    Files.writeString(target.resolve("dependencies.txt"), "   " + dependency + "\n");
    return Artifacts.of(folder, new PublicTypes(Releases.PRODUCT));
  }

  @Test
  void anArtifactLosesADependencysTypesWithItsScope() throws IOException {
    String protocol = "org.intergrid:intergrid-protocol:jar:0.1.0:";
    assertThat(artifactsWith(protocol + "compile"))
        .contains("intergrid-rma brings org.intergrid.protocol.BadInput");
    assertThat(artifactsWith(protocol + "runtime"))
        .containsExactly("intergrid-rma brings org.intergrid:intergrid-protocol to run");
    assertThat(artifactsWith(protocol + "test")).isEmpty();
  }
}
