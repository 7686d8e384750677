package org.intergrid.broker.classad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.intergrid.broker.text.SourceText;
import org.intergrid.protocol.BadInput;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassAdTest {
  private static final Value.Ad EMPTY = new Value.Ad(Expr.Attributes.of(List.of()));

  private static Expr parse(String text) {
    return Parser.expression(new SourceText("test", text));
  }

  private static Value value(String text, Value.Ad scope) {
    return new Evaluator().evaluate(parse(text), scope);
  }

  @Test
  void passesTheVectorsOfHtCondor() throws IOException {
    String script = Files.readString(PublicData.file("jdl/classad-vectors/functional_tests.txt"));
    Value.Ad variables = EMPTY;
    int checked = 0;
    for (String command : script.replace("$", "").split("\n(?=[a-z#/])")) {
      String[] parts = command.strip().split(" ", 2);
      if (parts[0].equals("eval")) {
        String[] sides = parts[1].split(" = ", 2);
        var variable = new Expr.Attribute(sides[0], value(sides[1], variables));
        variables = new Value.Ad(variables.attributes().with(List.of(variable)));
      } else if (parts[0].matches("same|diff") && !command.contains("z[")) {
        // z holds ClassAds read back from XML. Some lines end in a stray ; or ).
        String pair = parts[1].replaceFirst(";$", "").replaceFirst("^(to.*\")\\)$", "$1");
        List<Value> both = ((Value.Items) value("{" + pair + "}", variables)).values();
        assertThat(Operators.identical(both.get(0), both.get(1)))
            .as("%s gave %s", command, both)
            .isEqualTo(parts[0].equals("same"));
        checked++;
      }
    }
    assertThat(checked)
        .isEqualTo(script.lines().filter(line -> line.matches("(same|diff) .*")).count() - 2);
  }

  @Test
  void theManualListsExactlyTheFunctions() throws IOException {
    String page = Files.readString(Checkout.ROOT.resolve("docs/reference/job-languages.md"));
    assertThat(
            Pattern.compile("`(\\w+)\\(\\)`")
                .matcher(page)
                .results()
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(Functions.names());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " gives ",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 - 4 - 1 gives 2
          7 / 2 + 7 % 4 + 0x10 + 010 gives 30
          7 / 2.0 gives 3.5
          1 / 0 gives error
          -8 >> 1 gives -4
          -1 >>> 60 gives 15
          1 << 3 | 5 & 3 ^ ~0 gives -2
          "a" == "A" && "a" isnt "A" && "a" < "B" gives true
          1 == 1.0 && !(1 =?= 1.0) && undefined =!= error gives true
          missing > 1 gives undefined
          other.Missing is undefined gives true
          "a" + 1 gives error
          "a" && true gives error
          pow(2, 10) + pow(4, 0.5) gives 1026.0
          identicalMember("A", {"a"}) || !member("A", {"a"}) gives false
          member("a", missing) gives undefined
          stringListMember("b", "a, b") && isClassAd([]) gives true
          substr("abcde", -3, -1) gives "cd"
          anyMatch({[a = 1], [a = 2]}, target.a == 2) gives true
          allMatch({[a = 1], [a = 2]}, target.a == 2) gives false
          whichMatch({[a = 1], [a = 2]}, target.a == 2).a gives {2}
          fqanMember("VOMS:/vo/Role=NULL/Capability=NULL", {"VOMS:/vo"}) gives true
          fqanMember("VOMS:/vo2", {"VOMS:/vo", "VOMS:/vo/*"}) gives false
          absTime("2020-01-01") + relTime("1:00") - absTime("2020-01-01") gives relTime(60.0)
          [a = 1; b = [a = 2; c = a + parent.a + self.a]].b.c gives 5
          [a = b; b = a].a gives error
          regexp("((a{1000}){1000}){1000}", "a") gives error
          regexp("(", "a") gives error
          regexp("^(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab") gives false
          """)
  void evaluates(String expression, String expected) {
    assertThat(Printer.print(value(expression, EMPTY))).isEqualTo(expected);
  }

  @Test
  void takesTimeAndChanceFromItsCaller() {
    Evaluator evaluator = new Evaluator(Value.UNDEFINED, 60, () -> 0.75);
    assertThat(evaluator.evaluate(parse("time() + random(10) + random()"), EMPTY))
        .isEqualTo(Value.of(67.75));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"strcat(%1$s, %1$s)", "size({%1$s, %1$s})", "{%1$s, %1$s}"})
  void givesUpOnWorkThatDoubles(String step) {
    StringBuilder record = new StringBuilder("[a0 = \"text\"");
    for (int i = 1; i <= 60; i++) {
      record.append("; a").append(i).append(" = ").append(step.formatted("a" + (i - 1)));
    }
    assertThat(value(record + "].a60", EMPTY)).isEqualTo(Value.ERROR);
  }

  @Test
  void takesLongChainsAndRefusesDeepNesting() {
    assertThat(value("false || ".repeat(20_000) + "true", EMPTY).isTrue()).isTrue();
    for (String opening : List.of("(", "{", "!", "[a=", "a.", "a[", "1?1:", "size(")) {
      assertThatThrownBy(() -> parse(opening.repeat(50_000)))
          .isInstanceOf(BadInput.class)
          .hasMessage("test:1: this is nested more than 100 deep");
    }
  }

  @Provide
  Arbitrary<String> expressions() {
    Arbitrary<String> atoms =
        Arbitraries.of(
            ("0;1;-3;9223372036854775807;2.5;1e999;true;undefined;error;x;other;{};[a=1];\"\";"
                    + "\"a(\\\\1)\";\"%c%\";\"<\";\"2020-02-30\";absTime(1e11);relTime(-5)")
                .split(";"));
    Arbitrary<String> operators =
        Arbitraries.of("+ - * / % << >>> < == is && || & ^ | ?1:".split(" "));
    return Arbitraries.recursive(
        () -> atoms,
        inner ->
            Arbitraries.oneOf(
                atoms,
                inner.map(a -> "{" + a + ", -(" + a + ").a}[0]"),
                Combinators.combine(inner, operators, inner)
                    .as((a, op, b) -> "(" + a + " " + op + " " + b + ")"),
                Combinators.combine(Arbitraries.of(Functions.names()), inner.list().ofMaxSize(3))
                    .as((name, given) -> name + "(" + String.join(",", given) + ")")),
        1,
        3);
  }

  @Property(seed = "7", tries = 3000)
  void anyExpressionHasAValueAndKeepsItWhenPrinted(@ForAll("expressions") String text) {
    assertThat(Printer.print(value(Printer.print(parse(text)), EMPTY)))
        .isEqualTo(Printer.print(value(text, EMPTY)));
  }
}
