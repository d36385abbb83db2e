package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.expressions.Definition;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rule's definitions, each of which is parsed when it is first used. */
final class Definitions {
  private final Map<String, String[]> written = new HashMap<>();
  private final Map<String, Definition> parsed = new HashMap<>();

  void add(String head, String body) {
    written.put(Definition.nameOf(head), new String[] {head, body});
  }

  @Nullable Definition get(String name) {
    String[] parts = written.remove(name);
    if (parts != null) {
      parsed.put(name, Definition.parse(parts[0], parts[1]));
    }
    return parsed.get(name);
  }
}
