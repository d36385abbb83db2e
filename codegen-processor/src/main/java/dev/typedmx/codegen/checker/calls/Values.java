package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Bool;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Decimal;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Str;
import dev.typedmx.codegen.checker.facts.Origin;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Turns facts into the values that rules work on. */
final class Values {
  private static final Set<String> NULLABLE =
      Set.of("java.lang.Long", "java.lang.Integer", "java.lang.Double");

  private final Run run;
  private final IdentityHashMap<Array, ArrayFact> sources = new IdentityHashMap<>();

  /** It remembers the arrays of one call, to say where they came from. */
  Values(Run run) {
    this.run = run;
  }

  /** An argument for a parameter of some type. */
  Value of(Fact fact, TypeMirror type) {
    String name = ApiTypes.name(type);
    if (fact == Mark.NULL) {
      return Open.NONE;
    } else if (ApiTypes.isArray(type)) {
      return array(fact);
    } else if (name.equals("dev.typedmx.Shape")) {
      return shape(fact);
    } else if (name.equals("java.util.List") || type.getKind() == TypeKind.ARRAY) {
      List<? extends TypeMirror> arguments = ApiTypes.arguments(type);
      return list(fact, arguments.isEmpty() ? ApiTypes.component(type) : arguments.get(0));
    }
    Value value = scalar(fact);
    return value == Open.UNKNOWN && NULLABLE.contains(name) ? Open.PERHAPS : value;
  }

  Items list(Fact fact, TypeMirror entry) {
    List<Fact> entries = Containers.entries(fact);
    if (entries != null) {
      return new Items(entries.stream().map(each -> of(each, entry)).toList());
    }
    return fact instanceof JavaArray array
        ? Lists.repeated(of(UNKNOWN, entry), scalar(array.length()))
        : Items.ANY;
  }

  private Array array(Fact fact) {
    Array type = type(fact);
    Array copy = new Array(type.dtype(), type.shape());
    if (fact instanceof ArrayFact array) {
      sources.put(copy, array);
    }
    return copy;
  }

  /** Such as "from convolution on line 29", or "". */
  String origin(Array given) {
    return origin(run, sources.get(given));
  }

  static String origin(Run run, @Nullable Fact fact) {
    Origin origin = fact instanceof ArrayFact array ? array.origin() : null;
    return origin == null
        ? ""
        : "from " + origin.name() + " on line " + run.source.line(origin.tree());
  }

  /** An array's type, and where that came from. */
  static String described(Run run, Fact fact) {
    String origin = origin(run, fact);
    return type(fact) + (origin.isEmpty() ? "" : " (" + origin + ")");
  }

  static Array type(Fact fact) {
    return fact instanceof ArrayFact array ? array.type() : Array.ANY;
  }

  static Items shape(Fact fact) {
    return fact instanceof Extents shape ? shape.items() : Items.ANY;
  }

  static Value scalar(Fact fact) {
    if (fact instanceof Int number) {
      return number.size();
    } else if (fact instanceof Decimal number) {
      return Value.of(number.value());
    } else if (fact instanceof Bool truth) {
      return Value.of(truth.value());
    } else if (fact instanceof Str text) {
      return new Text(text.value());
    }
    return fact instanceof Constant constant ? Value.constant(constant.name()) : Open.UNKNOWN;
  }

  static Text dtype(DType dtype) {
    return Value.constant(dtype.name());
  }

  /** Whether two shapes are known to be different. */
  static boolean differ(Items a, Items b) {
    boolean differ = Numbers.equal(a.length(), b.length()).isFalse();
    for (int i = 0; i < Math.max(a.entries().size(), b.entries().size()); i++) {
      differ |=
          Lists.entry(a, i) instanceof Size x
              && Lists.entry(b, i) instanceof Size y
              && Numbers.equal(x, y).isFalse();
    }
    return differ;
  }

  static Items items(Value... entries) {
    return new Items(List.of(entries));
  }
}
