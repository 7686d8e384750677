package org.intergrid.sim.scenario.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.Test;

class CommandWordsTest {
  @Property(tries = 300, seed = "13")
  void anyWordsSurviveJoiningAndSplitting(
      @ForAll List<@Chars({'a', ' ', '\t', '"', '\'', '\\', '$'}) String> words) {
    assertThat(CommandWords.split(CommandWords.join(words))).isEqualTo(words);
  }

  @Test
  void onlySpacesAndQuotesAreSpecial() {
    assertThat(CommandWords.split("  run 'my policy.py' --x=\"a b\" $HOME;ls >out * '' "))
        .containsExactly("run", "my policy.py", "--x=a b", "$HOME;ls", ">out", "*", "");
    assertThatThrownBy(() -> CommandWords.split("run 'it"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("never closed");
  }
}
