package org.intergrid.broker.classad;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.intergrid.broker.classad.Expr.Attribute;
import org.intergrid.broker.classad.Expr.Attributes;
import org.intergrid.broker.classad.Lexer.Token;
import org.intergrid.broker.classad.Lexer.TokenKind;
import org.intergrid.broker.text.SourceText;
import org.intergrid.protocol.BadInput;

/** Reads ClassAd text. Both entry points throw {@link BadInput} with the line and the cause. */
public final class Parser {
  private static final int MAX_DEPTH = 100;

  /** Binary operators, loosest first. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!=", "is", "isnt", "=?=", "=!="),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>", ">>>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private static final Map<String, Value> CONSTANTS =
      Map.of(
          "true",
          Value.of(true),
          "false",
          Value.of(false),
          "undefined",
          Value.UNDEFINED,
          "error",
          Value.ERROR);

  private final SourceText source;
  private final Lexer lexer;
  private Token next;
  private int lastLine = 1;
  private int depth;

  private Parser(SourceText source) {
    this.source = source;
    lexer = new Lexer(source);
    next = lexer.next();
  }

  /** A whole file: one record, with or without its outer brackets. */
  public static Attributes record(SourceText source) {
    Parser parser = new Parser(source);
    Attributes record = parser.attributes(parser.next.line(), parser.accept("["));
    parser.skipSemicolons();
    parser.end();
    return record;
  }

  public static Expr expression(SourceText source) {
    Parser parser = new Parser(source);
    Expr expression = parser.choice();
    parser.end();
    return expression;
  }

  static boolean isReserved(String word) {
    String key = word.toLowerCase(Locale.ROOT);
    return CONSTANTS.containsKey(key) || key.equals("is") || key.equals("isnt");
  }

  static int levelOf(String operator) {
    for (int level = 0; level < LEVELS.size(); level++) {
      if (LEVELS.get(level).contains(operator)) {
        return level;
      }
    }
    return -1;
  }

  private Attributes attributes(int line, boolean bracketed) {
    List<Attribute> attributes = new ArrayList<>();
    skipSemicolons();
    while (!(bracketed && accept("]"))) {
      if (next.kind() == TokenKind.END) {
        if (bracketed) {
          throw source.error(line, "this [ is never closed; add a ] after the last attribute");
        }
        break;
      }
      int at = next.line();
      String name = name();
      expect("=", "after " + name);
      attributes.add(new Attribute(name, choice(), source.file(), at));
      if (!next.is(";") && !next.is("]") && next.kind() != TokenKind.END) {
        throw source.error(
            lastLine,
            "a ; is missing after the value of %s, before %s".formatted(name, next.shown()));
      }
      skipSemicolons();
    }
    return new Attributes(Map.of(), source.file(), line).with(attributes);
  }

  private Expr choice() {
    descend();
    Expr result = binary(0);
    if (accept("?")) {
      Expr yes = choice();
      expect(":", "between the two results of ?");
      result = new Expr.Conditional(result, yes, choice());
    }
    depth--;
    return result;
  }

  private Expr binary(int loosest) {
    Expr left = unary();
    int start = depth;
    for (int level = nextLevel(); level >= loosest; level = nextLevel()) {
      descend();
      List<Expr> operands = new ArrayList<>(List.of(left));
      List<String> operators = new ArrayList<>();
      while (nextLevel() == level) {
        operators.add(take().text().toLowerCase(Locale.ROOT));
        operands.add(binary(level + 1));
      }
      left = new Expr.Chain(operands, operators);
    }
    depth = start;
    return left;
  }

  private int nextLevel() {
    return next.kind() == TokenKind.SYMBOL || next.kind() == TokenKind.WORD
        ? levelOf(next.text().toLowerCase(Locale.ROOT))
        : -1;
  }

  private Expr unary() {
    int start = depth;
    Expr result;
    if (next.is("-") || next.is("+") || next.is("!") || next.is("~")) {
      descend();
      result = new Expr.Unary(take().text(), unary());
    } else {
      result = primary();
      while (next.is(".") || next.is("[")) {
        descend();
        if (take().is(".")) {
          result = new Expr.Select(result, name());
        } else {
          result = new Expr.Index(result, choice());
          expect("]", "after a subscript");
        }
      }
    }
    depth = start;
    return result;
  }

  private Expr primary() {
    Token token = take();
    if (token.kind() == TokenKind.NUMBER) {
      return new Expr.Literal(number(token));
    } else if (token.kind() == TokenKind.STRING) {
      StringBuilder joined = new StringBuilder(token.text());
      while (next.kind() == TokenKind.STRING && next.line() == token.line()) {
        joined.append(take().text());
      }
      return new Expr.Literal(Value.of(joined.toString()));
    } else if (token.kind() == TokenKind.QUOTED_NAME) {
      return new Expr.Name(token.text());
    } else if (token.kind() == TokenKind.WORD) {
      return word(token);
    } else if (token.is("(")) {
      Expr inner = choice();
      expect(")", "to close the ( of line " + token.line());
      return inner;
    } else if (token.is("{")) {
      return new Expr.Listed(list("}"));
    } else if (token.is("[")) {
      return attributes(token.line(), true);
    }
    throw source.error(
        token.line(),
        "a value is expected, not "
            + token.shown()
            + (token.is("%") || token.is("/")
                ? "; put text in double quotes (DIRAC's unquoted dialect is not ClassAd)"
                : ""));
  }

  private Expr word(Token token) {
    String key = token.text().toLowerCase(Locale.ROOT);
    if (accept("(")) {
      if (!Functions.names().contains(key)) {
        throw source.error(token.line(), "there is no function named " + token.shown());
      }
      return new Expr.FunctionCall(key, list(")"));
    }
    Value constant = CONSTANTS.get(key);
    return constant == null ? new Expr.Name(token.text()) : new Expr.Literal(constant);
  }

  private List<Expr> list(String closing) {
    List<Expr> items = new ArrayList<>();
    while (!accept(closing)) {
      items.add(choice());
      if (!next.is(closing)) {
        expect(",", "or " + closing + " after an item");
      }
    }
    return items;
  }

  private Value number(Token token) {
    String text = token.text().toLowerCase(Locale.ROOT);
    try {
      return text.startsWith("0x") || text.chars().allMatch(Character::isDigit)
          ? Value.of((long) Long.decode(text))
          : Value.of(Double.parseDouble(text));
    } catch (NumberFormatException e) {
      throw source.error(
          token.line(), token.shown() + " is too large, or has a leading 0 and is not octal");
    }
  }

  private String name() {
    if (next.kind() != TokenKind.WORD && next.kind() != TokenKind.QUOTED_NAME) {
      throw source.error(next.line(), "an attribute's name is expected, not " + next.shown());
    }
    return take().text();
  }

  private void descend() {
    if (++depth > MAX_DEPTH) {
      throw source.error(next.line(), "this is nested more than " + MAX_DEPTH + " deep");
    }
  }

  private void skipSemicolons() {
    while (next.is(";")) {
      take();
    }
  }

  private void end() {
    if (next.kind() != TokenKind.END) {
      throw source.error(next.line(), next.shown() + " stands after the end; check the brackets");
    }
  }

  private void expect(String symbol, String where) {
    if (!accept(symbol)) {
      throw source.error(
          next.line(), "expected %s %s, but found %s".formatted(symbol, where, next.shown()));
    }
  }

  private boolean accept(String symbol) {
    boolean found = next.is(symbol);
    if (found) {
      take();
    }
    return found;
  }

  private Token take() {
    Token taken = next;
    lastLine = taken.line();
    next = lexer.next();
    return taken;
  }
}
