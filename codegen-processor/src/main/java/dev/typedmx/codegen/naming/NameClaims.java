package dev.typedmx.codegen.naming;

import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.util.HashMap;
import java.util.Map;

/** The names that are taken in one Java scope. */
final class NameClaims {
  private final Map<String, String> owners = new HashMap<>();
  private final String fix;
  private final Report report;

  /** Starts a scope; {@code fix} says how an override ends a clash in it. */
  NameClaims(String fix, Report report) {
    this.fix = fix;
    this.report = report;
  }

  /** As {@link #claim}, for a class, whose name may come from a file unchanged. */
  void claimType(String where, String name, String owner) {
    if (JavaNames.isType(name)) {
      claim(where, name, owner);
    } else {
      report.add(where, Problem.BAD_TYPE_NAME, name);
    }
  }

  /** Takes a name for an owner, and reports if it is empty or taken. */
  void claim(String where, String name, String owner) {
    if (name.isEmpty()) {
      report.add(where, Problem.BAD_NAME, owner);
      return;
    }
    String earlier = owners.putIfAbsent(name, owner);
    if (earlier != null) {
      report.add(where, Problem.CLASH, name, earlier, owner, fix);
    }
  }
}
