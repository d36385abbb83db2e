package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.overrides.Declared;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An operator's arguments for one method: the declared ones, with the inputs that an override lists
 * in place of the declared inputs, and then those that it adds.
 */
record Row(List<Cell> cells) {
  /**
   * One argument.
   *
   * @param declaredAs the declared argument that it is, or is part of
   */
  record Cell(NativeArgument argument, int slot, NativeArgument declaredAs) {
    String key() {
      return argument.name();
    }
  }

  static Row of(Declaration entry, Form form, Report report) {
    List<Form.Slot> slots = form.inputs();
    List<Cell> cells = new ArrayList<>(slots == null ? List.of() : listed(entry, slots));
    int slot = 0;
    for (NativeArgument argument : entry.arguments()) {
      if (!argument.type().isInput()) {
        cells.add(new Cell(argument, Argument.NO_SLOT, argument));
      } else if (slots == null) {
        cells.add(new Cell(argument, slot++, argument));
      }
    }

    for (Declared added : form.adds()) {
      NativeArgument argument = added.argument();
      int last = cells.stream().mapToInt(Cell::slot).max().orElse(Argument.NO_SLOT);
      cells.add(
          new Cell(argument, argument.type().isInput() ? last + 1 : Argument.NO_SLOT, argument));
    }

    Set<String> seen = new HashSet<>();
    for (Iterator<Cell> each = cells.iterator(); each.hasNext(); ) {
      String key = each.next().key();
      if (!seen.add(key)) {
        report.add(
            form.whereOf("inputs"),
            Problem.REPEATED,
            "the argument " + key + " of " + entry.name());
        each.remove();
      }
    }
    return new Row(List.copyOf(cells));
  }

  private static List<Cell> listed(Declaration entry, List<Form.Slot> slots) {
    List<NativeArgument> declared =
        entry.arguments().stream().filter(a -> a.type().isInput()).toList();
    Optional<NativeArgument> variadic =
        declared.stream().filter(a -> a.type().isList()).findFirst();
    List<Cell> cells = new ArrayList<>();
    for (int slot = 0; slot < slots.size(); slot++) {
      TypeString type = TypeString.parse(slots.get(slot).lists() ? "NDArray[]" : "NDArray");
      for (String name : slots.get(slot).names()) {
        Optional<NativeArgument> same =
            declared.stream().filter(a -> a.name().equals(name)).findFirst();
        NativeArgument input =
            new NativeArgument(name, type, same.map(NativeArgument::description).orElse(""));
        cells.add(new Cell(input, slot, same.or(() -> variadic).orElse(input)));
      }
    }
    return cells;
  }

  Optional<Cell> find(String key) {
    return cells.stream().filter(cell -> cell.key().equals(key)).findFirst();
  }

  List<String> keys() {
    return cells.stream().map(Cell::key).toList();
  }
}
