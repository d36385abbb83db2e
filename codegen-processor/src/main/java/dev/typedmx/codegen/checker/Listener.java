package dev.typedmx.codegen.checker;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.typedmx.codegen.checker.calls.Catalogue;
import dev.typedmx.codegen.checker.flow.ClassCheck;
import dev.typedmx.codegen.checker.flow.Mentions;
import dev.typedmx.codegen.checker.state.Source;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Runs the checker, and keeps its own failures from failing the build. */
final class Listener implements TaskListener {
  private final JavacTask task;
  private final boolean strict;
  private @Nullable Catalogue catalogue;

  Listener(JavacTask task, boolean strict) {
    this.task = task;
    this.strict = strict;
  }

  /** Only the event's class is sure to be attributed, and not yet rewritten for its class file. */
  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.ANALYZE || event.getCompilationUnit() == null) {
      return;
    }
    Source source = new Source(task, event.getCompilationUnit());
    for (Tree declaration : event.getCompilationUnit().getTypeDecls()) {
      if (declaration instanceof ClassTree tree && declares(tree, event.getTypeElement())) {
        try {
          check(tree, source);
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
          failed(source, tree, e);
        }
      }
    }
  }

  private static boolean declares(ClassTree tree, @Nullable TypeElement type) {
    return type != null && type.getSimpleName().equals(tree.getSimpleName());
  }

  private void check(ClassTree tree, Source source) {
    if (Mentions.api(tree, source)) {
      if (catalogue == null) {
        catalogue = new Catalogue(source.elements);
      }
      ClassCheck.check(tree, source, catalogue, (member, e) -> failed(source, member, e));
    }
  }

  /** A note, since a warning would fail a build that has -Werror. */
  private void failed(Source source, Tree tree, Throwable failure) {
    String where = Stream.of(failure.getStackTrace()).limit(3).toList().toString();
    source.print(
        strict ? Diagnostic.Kind.ERROR : Diagnostic.Kind.NOTE,
        "[typedmx:internal] This is left unchecked, since the checker failed on it: %s at %s"
            .formatted(failure, where),
        tree);
  }
}
