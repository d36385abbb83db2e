package dev.typedmx.codegen.checker.state;

import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The mistakes in one member. They are held back, since a loop's early passes know too much. */
public final class Findings {
  private final List<Finding> found = new ArrayList<>();
  private Set<Finding.Tag> silenced = Set.of();

  void add(Finding finding) {
    if (!silenced.contains(finding.tag())) {
      found.add(finding);
    }
  }

  /** Follows code in which a failure is expected. */
  public <T> T silently(Supplier<T> code) {
    return without(EnumSet.complementOf(EnumSet.of(Finding.Tag.ANNOTATION)), code);
  }

  /** Follows code under the {@code @SuppressWarnings} of a declaration, and of those around it. */
  public <T> T within(@Nullable Element declaration, Supplier<T> code) {
    Set<Finding.Tag> tags = EnumSet.noneOf(Finding.Tag.class);
    for (Element at = declaration; at != null; at = at.getEnclosingElement()) {
      for (String name : Annotations.strings(at, "java.lang.SuppressWarnings").orElse(List.of())) {
        for (Finding.Tag tag : Finding.Tag.values()) {
          if (name.equals("typedmx") || name.equals(tag.toString())) {
            tags.add(tag);
          }
        }
      }
    }
    return without(tags, code);
  }

  private <T> T without(Set<Finding.Tag> tags, Supplier<T> code) {
    Set<Finding.Tag> before = silenced;
    tags.addAll(before);
    silenced = tags;
    try {
      return code.get();
    } finally {
      silenced = before;
    }
  }

  public int mark() {
    return found.size();
  }

  /** Removes and returns those since a mark. */
  public List<Finding> takeSince(int mark) {
    List<Finding> recent = found.subList(mark, found.size());
    List<Finding> taken = List.copyOf(recent);
    recent.clear();
    return taken;
  }

  /** Keeps what a loop found. It is not sure that a loop around that one comes to them. */
  public void keep(List<Finding> findings) {
    findings.forEach(f -> found.add(new Finding(f.tag(), f.text(), f.tree(), false)));
  }

  /** Prints the first of each place, and forgets them all. */
  public void print(Source source) {
    Set<Tree> places = new HashSet<>();
    for (Finding finding : takeSince(0)) {
      if (places.add(finding.tree())) {
        source.print(
            Diagnostic.Kind.ERROR, "[" + finding.tag() + "] " + finding.text(), finding.tree());
      }
    }
  }
}
