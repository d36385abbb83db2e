package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.overrides.Selector;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the operators that an entry is about, and reports what matches nothing. */
final class Selection {
  private final List<Declaration> operators;
  private final Set<String> names;
  private final Report report;

  Selection(Spec spec, Report report) {
    this.operators = spec.entriesOf(Registry.OPERATORS);
    this.names = spec.ownNames(Registry.OPERATORS);
    this.report = report;
  }

  /** An excused entry was written for another version, and may match nothing. */
  List<Declaration> of(Selector selector, String where, boolean excused) {
    List<Declaration> selected =
        operators.stream().filter(o -> selector.select(o, o.name()).isPresent()).toList();
    List<Glob> globs =
        Stream.concat(selector.operators().stream(), selector.except().stream()).toList();
    if (!excused
        && Glob.allMatch(globs, names, where, "operator by its own name", report)
        && selected.isEmpty()) {
      report.add(where, Problem.SELECTS_NOTHING);
    }
    return selected;
  }
}
