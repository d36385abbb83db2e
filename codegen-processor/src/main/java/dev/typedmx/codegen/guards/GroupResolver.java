package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.model.Groups;
import dev.typedmx.codegen.model.Groups.Choice;
import dev.typedmx.codegen.model.Groups.Member;
import dev.typedmx.codegen.model.Groups.Successor;
import dev.typedmx.codegen.overrides.GroupEntry;
import dev.typedmx.codegen.overrides.Overrides;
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
      resolver.add(entry, selection.of(entry.selector(), entry.where(), excused));
    }
    return resolver.groups;
  }

  private void add(GroupEntry entry, List<Declaration> operators) {
    if (entry.group() != null) {
      List<Member> members =
          groups.members().computeIfAbsent(entry.group(), name -> new ArrayList<>());
      operators.forEach(one -> members.add(new Member(one.names(), choices(entry, one))));
    }
    for (Declaration operator : operators) {
      entry
          .replaces()
          .forEach(
              (name, dropped) -> {
                if (groups.successors().put(name, new Successor(operator.name(), dropped))
                    != null) {
                  report.add(entry.where(), Problem.REPEATED, "a successor of \"" + name + "\"");
                }
              });
    }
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
