package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The shapes of Java's arrays of arrays, as a scope takes and gives them. */
final class Nesting {
  /** An array of one of these may really be an array of arrays. */
  private static final Set<String> ARRAY_SUPERTYPES =
      Set.of("", "java.lang.Object", "java.lang.Cloneable", "java.io.Serializable");

  private final Run run;
  private final Invocation call;

  Nesting(Run run, Invocation call) {
    this.run = run;
    this.call = call;
  }

  /** The shape of the first argument, which has this type. Any shape, once it is refused. */
  Items shape(TypeMirror type) {
    TypeMirror element = ApiTypes.innermost(type);
    if (!element.getKind().isPrimitive()) {
      return ARRAY_SUPERTYPES.contains(ApiTypes.name(element))
          ? Items.ANY
          : refuse(
              Finding.Tag.DTYPE, "array needs primitives, as in float[][], but data is " + type);
    }
    List<Value> extents = new ArrayList<>();
    List<Fact> level = List.of(call.argument(0));
    for (int axis = 0; axis < depth(type); axis++) {
      Value extent = extents.contains(Size.of(0)) ? Size.of(0) : Open.UNKNOWN;
      List<Fact> next = new ArrayList<>();
      for (Fact part : level) {
        if (part == Mark.NULL && axis > 0) {
          return refuse(Finding.Tag.SHAPE, "array needs all the rows of data, but one is null");
        } else if (part instanceof JavaArray row) {
          Value length = Values.scalar(row.length());
          if (isConstant(extent) && isConstant(length) && !extent.equals(length)) {
            return refuse(
                Finding.Tag.SHAPE,
                "array needs rows of one length, but data is ragged: axis %s has both %s and %s"
                    .formatted(axis, extent, length));
          }
          extent = isConstant(extent) || length == Open.UNKNOWN ? extent : length;
          next.addAll(row.parts());
        }
      }
      extents.add(extent);
      level = next;
    }
    return new Items(extents);
  }

  /** Checks that an array has an axis for each pair of brackets in the call's type. */
  void checkAxes(Fact array) {
    if (call.type().getKind() == TypeKind.ARRAY
        && ApiTypes.innermost(call.type()).getKind().isPrimitive()
        && Numbers.equal(Values.type(array).shape().length(), Size.of(depth(call.type())))
            .isFalse()) {
      run.report(
          Finding.Tag.SHAPE,
          call.tree(),
          "toArray needs %s axes for a %s, but the array is %s"
              .formatted(depth(call.type()), call.type(), Values.described(run, array)));
    }
  }

  private Items refuse(Finding.Tag tag, String text) {
    run.report(tag, call.tree(), text);
    return Items.ANY;
  }

  private static boolean isConstant(Value extent) {
    return extent instanceof Size size && size.isConstant();
  }

  private static int depth(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY ? 1 + depth(ApiTypes.component(type)) : 0;
  }
}
