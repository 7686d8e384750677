package org.intergrid.broker.classad;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes expressions and values as text that the parser reads back. */
public final class Printer {
  private Printer() {}

  public static String print(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return print(literal.value());
    } else if (expr instanceof Expr.Name name) {
      return name(name.name());
    } else if (expr instanceof Expr.Select select) {
      return base(select.base()) + "." + name(select.name());
    } else if (expr instanceof Expr.Index index) {
      return base(index.base()) + "[" + print(index.index()) + "]";
    } else if (expr instanceof Expr.Unary unary) {
      return unary.operator() + operand(unary.operand(), Integer.MAX_VALUE);
    } else if (expr instanceof Expr.Chain chain) {
      int level = Parser.levelOf(chain.operators().get(0));
      StringBuilder text = new StringBuilder(operand(chain.operands().get(0), level));
      for (int i = 0; i < chain.operators().size(); i++) {
        text.append(' ').append(chain.operators().get(i)).append(' ');
        text.append(operand(chain.operands().get(i + 1), level));
      }
      return text.toString();
    } else if (expr instanceof Expr.Conditional choice) {
      return operand(choice.test(), -1) + " ? " + print(choice.yes()) + " : " + print(choice.no());
    } else if (expr instanceof Expr.FunctionCall call) {
      return call.function() + "(" + items(call.arguments()) + ")";
    } else if (expr instanceof Expr.Listed listed) {
      return "{" + items(listed.items()) + "}";
    }
    return ((Expr.Attributes) expr)
        .all().stream()
            .map(attribute -> name(attribute.name()) + " = " + print(attribute.value()))
            .collect(joining("; ", "[", "]"));
  }

  public static String print(Value value) {
    if (value instanceof Value.Bool bool) {
      return String.valueOf(bool.value());
    } else if (value instanceof Value.Int whole) {
      return String.valueOf(whole.value());
    } else if (value instanceof Value.Real real) {
      String digits = String.valueOf(real.value());
      return Double.isFinite(real.value())
          ? digits
          : "real(\"" + digits.replace("Infinity", "INF") + "\")";
    } else if (value instanceof Value.Text text) {
      return quoted(text.value(), "\"");
    } else if (value instanceof Value.AbsTime time) {
      return "absTime(\"" + TimeFunctions.text(time) + "\")";
    } else if (value instanceof Value.RelTime span) {
      return "relTime(" + span.seconds() + ")";
    } else if (value instanceof Value.Items items) {
      return items.values().stream().map(Printer::print).collect(joining(", ", "{", "}"));
    } else if (value instanceof Value.Ad ad) {
      return print(ad.attributes());
    }
    return value == Value.ERROR ? "error" : "undefined";
  }

  /** As {@link #print}, but a string stands without quotes. */
  public static String plain(Value value) {
    return value instanceof Value.Text text ? text.value() : print(value);
  }

  private static String items(List<Expr> items) {
    return items.stream().map(Printer::print).collect(joining(", "));
  }

  private static String base(Expr expr) {
    return expr instanceof Expr.Unary || expr instanceof Expr.Literal
        ? "(" + print(expr) + ")"
        : operand(expr, Integer.MAX_VALUE);
  }

  private static String operand(Expr expr, int level) {
    boolean looser =
        expr instanceof Expr.Conditional
            || (expr instanceof Expr.Chain chain
                && Parser.levelOf(chain.operators().get(0)) <= level);
    return looser ? "(" + print(expr) + ")" : print(expr);
  }

  private static String name(String name) {
    return Lexer.WORD.matcher(name).matches() && !Parser.isReserved(name)
        ? name
        : quoted(name, "'");
  }

  private static String quoted(String text, String quote) {
    return quote
        + text.replace("\\", "\\\\")
            .replace(quote, "\\" + quote)
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + quote;
  }
}
