package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Decimal;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.shapes.Array;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Recognizes the calls, among those that are not followed, whose result may be settled by what the
 * checker knows. In {@code if (isSquare(x)) matmul(x, x)}, a known {@code x} settles the branch.
 */
final class Measuring {
  private Measuring() {}

  static boolean isDoneBy(Invocation call) {
    List<Fact> operands = call.operands();
    if (call.type().getKind() == TypeKind.BOOLEAN
        && operands.stream().anyMatch(Arithmetic::isConstant)) {
      return true;
    }
    if (call.owner().startsWith("java.lang.")
        && !call.arguments().isEmpty()
        && call.arguments().stream().allMatch(a -> a instanceof Int || a instanceof Decimal)) {
      return true;
    }
    return operands.stream().anyMatch(Fact::isMeasured)
        || (canDescribe(call.type()) && operands.stream().anyMatch(Measuring::tellsOfTypes));
  }

  /** A real is rather made of an array's values, as a loss is. */
  private static boolean canDescribe(TypeMirror type) {
    if (type instanceof DeclaredType declared) {
      return declared.asElement().getKind() == ElementKind.ENUM
          || declared.asElement().getKind() == ElementKind.RECORD
          || ApiTypes.name(type)
              .matches("java\\.(lang|util)\\..*|dev\\.typedmx\\.(Shape|ArrayType)");
    }
    return type.getKind() != TypeKind.DOUBLE && type.getKind() != TypeKind.FLOAT;
  }

  private static boolean tellsOfTypes(Fact fact) {
    return fact instanceof Extents
        || fact instanceof Constant
        || (fact instanceof JavaArray && !fact.parts().isEmpty())
        || fact.arrays().anyMatch(array -> !array.type().equals(Array.ANY));
  }
}
