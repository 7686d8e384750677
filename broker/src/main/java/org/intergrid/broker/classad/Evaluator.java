package org.intergrid.broker.classad;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.intergrid.broker.classad.Value.Ad;
import org.intergrid.broker.text.SourceText;
import org.intergrid.protocol.BadInput;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions. All the evaluations of one instance share a budget of work, and one that
 * is circular, too deep or over budget gives {@code error}, so that no input can hang a broker.
 */
public final class Evaluator {
  private static final int MAX_DEPTH = 300;
  private static final int BUDGET = 500_000;
  private static final int CHARACTERS_PER_STEP = 16;

  private static final class GivenUp extends RuntimeException {
    private static final long serialVersionUID = 1;

    GivenUp() {
      super(null, null, false, false);
    }
  }

  private final Value other;
  private final long nowSeconds;
  private final DoubleSupplier random;
  private Value target;
  private long spent;
  private int depth;

  /** For a record by itself: there is no other party, no clock and no chance. */
  public Evaluator() {
    this(Value.UNDEFINED, 0, () -> 0);
  }

  /** For a match with {@code other}. The clock and the draws feed time() and random(). */
  public Evaluator(Value other, long nowSeconds, DoubleSupplier random) {
    this.other = other;
    this.target = other;
    this.nowSeconds = nowSeconds;
    this.random = random;
  }

  public Value evaluate(Expr expr, Ad scope) {
    return guarded(() -> value(expr, scope));
  }

  /** One of the record's own attributes, or undefined. */
  public Value attribute(Ad ad, String name) {
    return guarded(() -> select(ad, name));
  }

  /** The value, or error if it is too large to go through: lists may share their items. */
  public Value bounded(Value value) {
    return guarded(() -> weighed(value));
  }

  /** The steps of work done so far. */
  public long spent() {
    return spent;
  }

  private Value guarded(Supplier<Value> evaluation) {
    try {
      return evaluation.get();
    } catch (GivenUp e) {
      depth = 0;
      target = other;
      return Value.ERROR;
    }
  }

  void spend(long steps) {
    spent += steps;
    if (spent > BUDGET) {
      throw new GivenUp();
    }
  }

  /** Charges for handling a value, by its size. */
  Value weighed(Value value) {
    spend(1);
    if (value instanceof Value.Text text) {
      spend(text.value().length() / CHARACTERS_PER_STEP);
    } else if (value instanceof Value.Items items) {
      items.values().forEach(this::weighed);
    } else if (value instanceof Ad ad) {
      spend(Printer.print(ad).length() / CHARACTERS_PER_STEP);
    }
    return value;
  }

  long nowSeconds() {
    return nowSeconds;
  }

  double draw() {
    return random.getAsDouble();
  }

  private Value value(Expr expr, Ad scope) {
    spend(1);
    if (++depth > MAX_DEPTH) {
      throw new GivenUp();
    }
    Value value = dispatch(expr, scope);
    depth--;
    return value;
  }

  private Value dispatch(Expr expr, Ad scope) {
    if (expr instanceof Expr.Literal literal) {
      return literal.value() instanceof Value.Text ? weighed(literal.value()) : literal.value();
    } else if (expr instanceof Expr.Name name) {
      return lookUp(name.name(), scope);
    } else if (expr instanceof Expr.Select select) {
      return select(value(select.base(), scope), select.name());
    } else if (expr instanceof Expr.Index index) {
      return index(value(index.base(), scope), value(index.index(), scope));
    } else if (expr instanceof Expr.Unary unary) {
      return Operators.unary(unary.operator(), value(unary.operand(), scope));
    } else if (expr instanceof Expr.Chain chain) {
      return chain(chain, scope);
    } else if (expr instanceof Expr.Conditional choice) {
      return choose(choice.test(), choice.yes(), choice.no(), scope);
    } else if (expr instanceof Expr.FunctionCall call) {
      return call(call.function(), call.arguments(), scope);
    } else if (expr instanceof Expr.Listed listed) {
      return new Value.Items(values(listed.items(), scope));
    }
    return new Ad((Expr.Attributes) expr, scope);
  }

  private List<Value> values(List<Expr> exprs, Ad scope) {
    List<Value> values = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      values.add(value(expr, scope));
    }
    return values;
  }

  private Value lookUp(String name, Ad scope) {
    Ad holder = scope.holderOf(name);
    if (holder != null) {
      return select(holder, name);
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "other" -> other;
      case "target" -> target;
      case "self", "my" -> scope;
      case "root" -> scope.root();
      case "parent" -> orUndefined(scope.parent());
      default -> Value.UNDEFINED;
    };
  }

  private static Value orUndefined(@Nullable Value value) {
    return value == null ? Value.UNDEFINED : value;
  }

  private Value select(Value base, String name) {
    spend(1 + name.length() / CHARACTERS_PER_STEP);
    if (base instanceof Ad ad) {
      Expr.Attribute attribute = ad.attributes().get(name);
      return attribute == null ? Value.UNDEFINED : value(attribute.value(), ad);
    } else if (base instanceof Value.Items items) {
      List<Value> selected = new ArrayList<>();
      for (Value item : items.values()) {
        selected.add(select(item, name));
      }
      return new Value.Items(selected);
    }
    return base == Value.UNDEFINED ? base : Value.ERROR;
  }

  private Value index(Value base, Value index) {
    if (base instanceof Value.Items items && index instanceof Value.Int at) {
      boolean within = at.value() >= 0 && at.value() < items.values().size();
      return within ? items.values().get((int) at.value()) : Value.ERROR;
    } else if (base instanceof Ad ad && index instanceof Value.Text name) {
      return ad.attributes().get(name.value()) == null ? Value.ERROR : select(ad, name.value());
    }
    Value special = Operators.special(List.of(base, index));
    return special == null ? Value.ERROR : special;
  }

  private Value chain(Expr.Chain chain, Ad scope) {
    Value left = value(chain.operands().get(0), scope);
    for (int i = 0; i < chain.operators().size(); i++) {
      String operator = chain.operators().get(i);
      if (!Operators.settles(left, operator)) {
        left = Operators.binary(operator, left, value(chain.operands().get(i + 1), scope));
      } else {
        return Operators.truth(left);
      }
    }
    return left;
  }

  private Value choose(Expr test, Expr yes, Expr no, Ad scope) {
    Value truth = Operators.truth(value(test, scope));
    return truth instanceof Value.Bool ? value(truth.isTrue() ? yes : no, scope) : truth;
  }

  private Value call(String function, List<Expr> given, Ad scope) {
    switch (function) {
      case "ifthenelse":
        return given.size() == 3
            ? choose(given.get(0), given.get(1), given.get(2), scope)
            : Value.ERROR;
      case "anymatch", "allmatch", "whichmatch":
        return given.size() == 2 ? gangMatch(function, given, scope) : Value.ERROR;
      case "eval":
        return given.size() == 1 ? evaluateText(value(given.get(0), scope), scope) : Value.ERROR;
      default:
        List<Value> arguments = values(given, scope);
        arguments.forEach(this::weighed);
        return weighed(Functions.call(function, arguments, this));
    }
  }

  private Value gangMatch(String function, List<Expr> given, Ad scope) {
    Value list = value(given.get(0), scope);
    if (!(list instanceof Value.Items items)) {
      return list == Value.UNDEFINED ? list : Value.ERROR;
    }
    Value outer = target;
    List<Value> matching = new ArrayList<>();
    for (Value item : items.values()) {
      target = item;
      if (value(given.get(1), scope).isTrue()) {
        matching.add(item);
      }
    }
    target = outer;
    return switch (function) {
      case "anymatch" -> Value.of(!matching.isEmpty());
      case "allmatch" -> Value.of(matching.size() == items.values().size());
      default -> new Value.Items(matching);
    };
  }

  private Value evaluateText(Value argument, Ad scope) {
    if (!(argument instanceof Value.Text text)) {
      return argument;
    }
    spend(text.value().length());
    try {
      return value(Parser.expression(new SourceText("eval", text.value())), scope);
    } catch (BadInput e) {
      return Value.ERROR;
    }
  }
}
