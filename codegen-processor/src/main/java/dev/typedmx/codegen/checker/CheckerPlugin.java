package dev.typedmx.codegen.checker;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import java.util.List;

/**
 * Checks each class once javac has attributed it. It starts by itself wherever it is on the
 * processor path. {@code -Xplugin:"TypedMX off"} stops that, and {@code -Xplugin:"TypedMX strict"}
 * makes a failure of the checker itself an error.
 */
@AutoService(Plugin.class)
public final class CheckerPlugin implements Plugin {
  /** Made by the compiler. */
  public CheckerPlugin() {}

  @Override
  public String getName() {
    return "TypedMX";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... args) {
    List<String> words = List.of(args);
    if (!words.contains("off")) {
      task.addTaskListener(new Listener(task, words.contains("strict")));
    }
  }
}
