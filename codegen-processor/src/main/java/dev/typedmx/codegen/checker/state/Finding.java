package dev.typedmx.codegen.checker.state;

import com.sun.source.tree.Tree;
import java.util.Locale;

/**
 * One mistake.
 *
 * @param certain as {@link State#certain} was at that point
 */
public record Finding(Tag tag, String text, Tree tree, boolean certain) {
  /** The kinds of mistake. */
  public enum Tag {
    SHAPE,
    DTYPE,
    SCOPE,
    ANNOTATION;

    @Override
    public String toString() {
      return "typedmx:" + name().toLowerCase(Locale.ROOT);
    }
  }
}
