package dev.typedmx.api.conformance;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One way to deal a recorded call's inputs out to a method's arguments.
 *
 * @param positions for each argument that is given, which of the inputs it gets
 */
record InputBinding(Map<Argument, List<Integer>> positions) {
  /** Every way; they differ in which optional inputs are given. */
  static List<InputBinding> all(Signature signature, int inputCount) {
    List<Argument> optional = signature.options().stream().filter(Argument::isInput).toList();
    List<InputBinding> bindings = new ArrayList<>();
    for (int chosen = 0; chosen < 1 << optional.size(); chosen++) {
      List<Argument> given =
          new ArrayList<>(signature.required().stream().filter(Argument::isInput).toList());
      for (int i = 0; i < optional.size(); i++) {
        if ((chosen >> i & 1) == 1) {
          given.add(optional.get(i));
        }
      }
      deal(given, inputCount).ifPresent(bindings::add);
    }
    return bindings;
  }

  private static Optional<InputBinding> deal(List<Argument> given, int inputCount) {
    int lists = (int) given.stream().filter(InputBinding::isList).count();
    int spare = inputCount - (given.size() - lists);
    if (lists == 0 ? spare != 0 : spare < 0 || spare % lists != 0) {
      return Optional.empty();
    }
    Map<Argument, List<Integer>> positions = new LinkedHashMap<>();
    given.forEach(argument -> positions.put(argument, new ArrayList<>()));
    int next = 0;
    for (List<Argument> slot :
        given.stream()
            .collect(Collectors.groupingBy(Argument::slot, TreeMap::new, Collectors.toList()))
            .values()) {
      for (int round = isList(slot.get(0)) ? spare / lists : 1; round > 0; round--) {
        for (Argument argument : slot) {
          positions.get(argument).add(next++);
        }
      }
    }
    return Optional.of(new InputBinding(positions));
  }

  static boolean isList(Argument argument) {
    return argument.type() == ValueType.Plain.ARRAYS;
  }
}
