package dev.typedmx.codegen.symbol;

import com.palantir.javapoet.ClassName;
import dev.typedmx.ArrayType;
import dev.typedmx.internal.symbol.Node;
import java.util.List;
import java.util.Optional;

/**
 * The class to generate, with every name settled.
 *
 * @param symbol the graph's file, as the annotation gives it
 * @param types empty unless the annotation has {@code shapes}
 */
record ModelClass(
    ClassName type,
    String symbol,
    List<Input> inputs,
    List<Output> outputs,
    Optional<Types> types) {
  /** The simple name of the nested record. */
  static final String RECORD = "Outputs";

  /** A type for each input and for each output. */
  record Types(List<ArrayType> inputs, List<ArrayType> outputs) {
    static final ArrayType ANY = ArrayType.parse("[...]");
  }

  /** A parameter, and the variable that it feeds. */
  record Input(String javaName, Node variable) {}

  /** A component of the record, which is a node's output at an index. */
  record Output(String javaName, Node node, int index) {
    /**
     * A regular expression for what libmxnet appends to the node's name. That is "_output", with
     * the index if there are several, unless the operator has words of its own, such as "_mean".
     */
    String suffix() {
      if (node.isVariable()) {
        return "";
      }
      String usual = index == 0 ? "output0?" : "output" + index + "|min_output|max_output";
      return "_(" + usual + "|(?!.*output\\d*$).+)";
    }
  }
}
