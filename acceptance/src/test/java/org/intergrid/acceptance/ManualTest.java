package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.cli.Main;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.DeadLinks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What can be checked of every page without running anything. */
class ManualTest {
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^ *|\\./|\\()intergrid ([a-z][^|)#\\n]*)");
  private static final CommandLine INTERGRID = Main.commandLine();

  @ParameterizedTest
  @MethodSource("org.intergrid.acceptance.ManualPage#all")
  void linksLeadSomewhere(ManualPage page) throws IOException {
    assertThat(new DeadLinks().in(page.file())).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("org.intergrid.acceptance.ManualPage#all")
  void commandsAndFlagsExist(ManualPage page) {
    String shell = String.join("", page.shellBlocks()).replace("\\\n", " ");
    for (Matcher line = COMMAND.matcher(shell); line.find(); ) {
      List<String> words = List.of(line.group(1).split(" -- ")[0].strip().split(" +"));
      CommandLine command = INTERGRID.getSubcommands().get(words.get(0));
      assertThat(command).as(line.group()).isNotNull();
      if (words.size() > 1) {
        command = command.getSubcommands().getOrDefault(words.get(1), command);
      }
      List<String> flags =
          words.stream()
              .filter(word -> word.startsWith("--"))
              .map(word -> word.split("=")[0])
              .toList();
      assertThat(command.getCommandSpec().optionsMap().keySet())
          .as(line.group())
          .containsAll(flags);
    }
  }

  @Test
  void theIndexLeadsToEveryPage() throws IOException {
    Path index = Checkout.ROOT.resolve("docs/README.md");
    Path readme = Checkout.ROOT.resolve("README.md");

    assertThat(targets(readme)).contains(index);
    assertThat(ManualPage.all())
        .extracting(ManualPage::file)
        .filteredOn(page -> !page.equals(index) && !page.equals(readme))
        .isSubsetOf(targets(index));
  }

  private static List<Path> targets(Path page) throws IOException {
    return LINK.matcher(Files.readString(page))
        .results()
        .map(link -> page.resolveSibling(link.group(1)).normalize())
        .toList();
  }

  @Test
  void theListOfCommandsIsWhole() throws IOException {
    String page = Files.readString(Checkout.ROOT.resolve("docs/reference/commands.md"));

    assertThat(INTERGRID.getSubcommands().values())
        .filteredOn(command -> !command.getCommandSpec().usageMessage().hidden())
        .allSatisfy(command -> assertThat(page).contains("`" + command.getCommandName() + "`"));
  }

  @Test
  void theSequenceChartIsWhatItsCommandsPrint(@TempDir Path folder) throws IOException {
    Path file = Checkout.ROOT.resolve("docs/internals/architecture.md");
    ManualPage page = new ManualPage(file, Files.readString(file));
    String printedLast = "";
    for (String line : page.shellBlocks().get(0).lines().toList()) {
      printedLast = ManualCommand.run(line, folder);
    }

    assertThat(page.text()).contains("```mermaid\n" + printedLast + "```\n");
  }
}
