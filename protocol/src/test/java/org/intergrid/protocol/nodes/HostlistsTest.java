package org.intergrid.protocol.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostlistsTest {
  @Test
  void rangesKeepTheirZerosAndMultiply() {
    assertThat(Hostlists.expand("cn[08-10,3], big,r[1-2]n[1-2]"))
        .containsExactly("cn08", "cn09", "cn10", "cn3", "big", "r1n1", "r1n2", "r2n1", "r2n2");
  }

  @Test
  void digitsSortAsNumbers() {
    assertThat(List.of("a", "n02", "n2", "n2a", "n10", "o1"))
        .isSortedAccordingTo(Hostlists::compare);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "n[1-2;never closed",
        "n1];has no",
        "n[5-1];backwards",
        "n[a];not a number",
        ",;no node",
        "n[1-999999999];over 200000",
        "n[1-999]m[1-999];over 200000"
      })
  void aBadListSaysWhy(String list, String cause) {
    assertThatThrownBy(() -> Hostlists.expand(list)).hasMessageContaining(cause);
  }

  @Test
  void anyTextIsExpandedOrRefused() {
    Random random = new Random(1);
    int expanded = 0;
    for (int i = 0; i < 5000; i++) {
      String list =
          random
              .ints(random.nextInt(9), 0, 9)
              .mapToObj(at -> "n012[]-, ".substring(at, at + 1))
              .collect(Collectors.joining());
      try {
        assertThat(Hostlists.expand(list)).isNotEmpty().allMatch(name -> name.matches("[n0-9-]+"));
        expanded++;
      } catch (IllegalArgumentException e) {
        assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class);
      }
    }
    assertThat(expanded).isBetween(500, 4500);
  }
}
