package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Decimal;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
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
    boolean decides = call.type().getKind() == TypeKind.BOOLEAN;
    for (Fact operand : call.operands()) {
      if (operand.isMeasured()
          || (decides && Arithmetic.isConstant(operand))
          || (tellsOfTypes(operand) && canDescribe(call.type()))) {
        return true;
      }
    }
    boolean isArithmetic = call.owner().startsWith("java.lang.") && !call.arguments().isEmpty();
    for (Fact argument : call.arguments()) {
      isArithmetic &= argument instanceof Int || argument instanceof Decimal;
    }
    return isArithmetic;
  }

  /** A real is rather made of an array's values, as a loss is. */
  private static boolean canDescribe(TypeMirror type) {
    if (type instanceof DeclaredType declared) {
      String name = ApiTypes.name(type);
      return declared.asElement().getKind() == ElementKind.ENUM
          || declared.asElement().getKind() == ElementKind.RECORD
          || name.startsWith("java.lang.")
          || name.startsWith("java.util.")
          || name.equals("dev.typedmx.Shape")
          || name.equals("dev.typedmx.ArrayType");
    }
    return type.getKind() != TypeKind.DOUBLE && type.getKind() != TypeKind.FLOAT;
  }

  private static boolean tellsOfTypes(Fact fact) {
    for (ArrayFact array : fact.arrays()) {
      if (array.type().dtype() != Open.UNKNOWN || !array.type().shape().equals(Items.ANY)) {
        return true;
      }
    }
    return fact instanceof Extents
        || fact instanceof Constant
        || (fact instanceof JavaArray && !fact.parts().isEmpty());
  }
}
