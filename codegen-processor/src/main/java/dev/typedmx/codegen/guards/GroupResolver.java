package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.facts.Groups;
import dev.typedmx.codegen.facts.Groups.Choice;
import dev.typedmx.codegen.facts.Groups.Member;
import dev.typedmx.codegen.facts.Groups.Restatement;
import dev.typedmx.codegen.facts.Groups.Successor;
import dev.typedmx.codegen.overrides.GroupEntry;
import dev.typedmx.codegen.overrides.Overrides;
import dev.typedmx.codegen.overrides.Selector;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Works out the members of each group, and the successor of each replaced name. */
final class GroupResolver {
  private final Groups groups = new Groups(new TreeMap<>(), new TreeMap<>());
  private final Report report;

  private GroupResolver(Report report) {
    this.report = report;
  }

  static Groups resolve(Selection selection, Overrides overrides, Report report) {
    GroupResolver resolver = new GroupResolver(report);
    for (int i = 0; i < overrides.groups().size(); i++) {
      GroupEntry entry = overrides.groups().get(i);
      boolean excused = i < overrides.adaptation().groups();
      Selector selector = entry.selector();
      boolean selects = !selector.operators().isEmpty() || selector.having() != null;
      resolver.add(entry, selects ? selection.of(selector, entry.where(), excused) : List.of());
    }
    return resolver.groups;
  }

  private void add(GroupEntry entry, List<Declaration> operators) {
    if (entry.group() != null) {
      List<Member> members =
          groups.members().computeIfAbsent(entry.group(), name -> new ArrayList<>());
      operators.forEach(one -> members.add(new Member(one.names(), choices(entry, one))));
      entry.stored().forEach(name -> members.add(new Member(List.of(name), List.of())));
    } else {
      operators.forEach(operator -> addSuccessor(entry, operator));
    }
  }

  private void addSuccessor(GroupEntry entry, Declaration operator) {
    Map<String, List<String>> replaces = entry.replaces();
    if (replaces.isEmpty() && !entry.restatement().equals(Restatement.NONE)) {
      replaces = Map.of(operator.name(), List.of());
    }
    replaces.forEach(
        (name, dropped) -> {
          List<Successor> known =
              groups.successors().computeIfAbsent(name, key -> new ArrayList<>());
          if (known.stream().anyMatch(other -> other.restatement().overlaps(entry.restatement()))) {
            report.add(entry.where(), Problem.REPEATED, "a successor of \"" + name + "\"");
          }
          known.add(new Successor(operator.name(), dropped, entry.restatement()));
        });
  }

  private List<Choice> choices(GroupEntry entry, Declaration operator) {
    Map<String, TypeString> types = new TreeMap<>();
    operator.arguments().forEach(argument -> types.put(argument.name(), argument.type()));
    List<Choice> choices = new ArrayList<>();
    entry
        .with()
        .forEach(
            (key, value) -> {
              TypeString type = types.get(key);
              if (type == null) {
                report.noMatch(
                    entry.where(), key, "argument of " + operator.name(), types.keySet());
              } else if (!type.members().contains(value)) {
                report.noMatch(entry.where(), value, "choice of " + key, type.members());
              } else {
                choices.add(new Choice(key, value, value.equals(type.defaultValue().orElse(null))));
              }
            });
    return choices;
  }
}
