package dev.typedmx.benchmarks.typed;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Times the checker alone on one method of many calls, once for each line of its input. */
public final class LongMethod extends SimpleJavaFileObject {
  /** Five calls, from one local of the type float32[4, 8] to the next. */
  private static final String BLOCK =
      """
      NDArray a# = mx.np().matmul(x@, w);
      NDArray b# = mx.np().sum(a#, o -> o.axis(1).keepdims(true));
      NDArray x# = mx.np().subtract(a#, b#);
      if (n > #) { x# = mx.npx().relu(x#); }
      for (int i = 0; i < n; i++) { x# = mx.np().add(x#, x@); }
      """;

  private final StringBuilder text = new StringBuilder();
  private long nanos;

  private LongMethod(int calls) {
    super(URI.create("string:///Calls.java"), Kind.SOURCE);
    text.append(
        """
        import dev.typedmx.*;
        class Calls { static void run(dev.typedmx.api.MX mx, int n) {
        NDArray x0 = mx.np().ones(Shape.of(4, 8));
        NDArray w = mx.np().ones(Shape.of(8, 8));
        """);
    for (int i = 1; i <= calls / 5; i++) {
      text.append(BLOCK.replace("#", "" + i).replace("@", "" + (i - 1)));
    }
    text.append("mx.np().matmul(w, x").append(calls / 5).append("); }}");
  }

  /** Takes the number of calls. */
  public static void main(String[] args) throws IOException {
    LongMethod method = new LongMethod(Integer.parseInt(args[0]));
    while (System.in.read() >= 0) {
      System.out.printf("{\"seconds\": %s}%n", method.check() / 1e9);
    }
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  private long check() throws IOException {
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, messages, List.of("-proc:none"), null, List.of(this));
    nanos = 0;
    // Listeners are called in order, and parsing adds the checker's between these two.
    task.addTaskListener(clock(-1));
    task.parse();
    task.addTaskListener(clock(1));
    task.analyze();
    var found = messages.getDiagnostics();
    if (found.size() != 1 || !found.get(0).getMessage(Locale.ROOT).startsWith("[typedmx:shape]")) {
      throw new IllegalStateException("The checker must find just the last mistake: " + found);
    }
    return nanos;
  }

  private TaskListener clock(int sign) {
    return new TaskListener() {
      @Override
      public void started(TaskEvent event) {
        finished(event);
      }

      @Override
      public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
          nanos += sign * System.nanoTime();
        }
      }
    };
  }
}
