package org.intergrid.broker.classad;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
public sealed interface Expr {
  /** A constant. */
  record Literal(Value value) implements Expr {}

  /** A reference to an attribute, or a scope such as {@code other}. */
  record Name(String name) implements Expr {
    public boolean is(String word) {
      return name.equalsIgnoreCase(word);
    }
  }

  /** {@code base.name}. */
  record Select(Expr base, String name) implements Expr {}

  /** {@code base[index]}. */
  record Index(Expr base, Expr index) implements Expr {}

  /** A prefix operator. */
  record Unary(String operator, Expr operand) implements Expr {}

  /** Operands joined from left to right. Flat, so that a thousand alternatives need no depth. */
  record Chain(List<Expr> operands, List<String> operators) implements Expr {}

  /** {@code test ? yes : no}. */
  record Conditional(Expr test, Expr yes, Expr no) implements Expr {}

  /** A call of a function, named in lower case. */
  record FunctionCall(String function, List<Expr> arguments) implements Expr {}

  /** A list in braces. */
  record Listed(List<Expr> items) implements Expr {}

  /** One {@code name = value} of a record, and where it stands. */
  record Attribute(String name, Expr value, String file, int line) {
    public Attribute(String name, Expr value) {
      this(name, value, "", 0);
    }

    public Attribute(String name, Value value) {
      this(name, new Literal(value));
    }

    public Attribute with(Expr changed) {
      return new Attribute(name, changed, file, line);
    }
  }

  /** A record in brackets. Names match in any case, and the last of one name stands. */
  record Attributes(Map<String, Attribute> byKey, String file, int line) implements Expr {
    public static Attributes of(Collection<Attribute> attributes) {
      return new Attributes(Map.of(), "", 0).with(attributes);
    }

    public @Nullable Attribute get(String name) {
      return byKey.get(name.toLowerCase(Locale.ROOT));
    }

    public Collection<Attribute> all() {
      return byKey.values();
    }

    /** This record with attributes added or replaced. */
    public Attributes with(Collection<Attribute> attributes) {
      Map<String, Attribute> merged = new LinkedHashMap<>(byKey);
      attributes.forEach(each -> merged.put(each.name.toLowerCase(Locale.ROOT), each));
      return new Attributes(merged, file, line);
    }
  }

  /** This expression with each of its direct parts changed. */
  default Expr mapParts(UnaryOperator<Expr> change) {
    if (this instanceof Select select) {
      return new Select(change.apply(select.base), select.name);
    } else if (this instanceof Index index) {
      return new Index(change.apply(index.base), change.apply(index.index));
    } else if (this instanceof Unary unary) {
      return new Unary(unary.operator, change.apply(unary.operand));
    } else if (this instanceof Chain chain) {
      return new Chain(chain.operands.stream().map(change).toList(), chain.operators);
    } else if (this instanceof Conditional choice) {
      return new Conditional(
          change.apply(choice.test), change.apply(choice.yes), change.apply(choice.no));
    } else if (this instanceof FunctionCall call) {
      return new FunctionCall(call.function, call.arguments.stream().map(change).toList());
    } else if (this instanceof Listed listed) {
      return new Listed(listed.items.stream().map(change).toList());
    } else if (this instanceof Attributes record) {
      return record.with(record.all().stream().map(a -> a.with(change.apply(a.value))).toList());
    }
    return this;
  }
}
