package dev.typedmx.dumper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.plugin.Plugins;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;

/**
 * The child process: loads the plugins that its arguments name, reads operator names, one a line,
 * and replies with findings as JSON.
 */
final class ProbeWorker {
  private ProbeWorker() {}

  public static void main(String[] plugins) throws IOException {
    // A hung probe never reads the end of its input, and must not outlive a killed parent.
    var unused =
        ProcessHandle.current()
            .parent()
            .map(parent -> parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
    Libmxnet.load();
    for (String plugin : plugins) {
      Plugins.load(Path.of(plugin));
    }
    Gson gson = new Gson();
    ChildJvm.reply("ready");
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(name -> Prober.probe(name, findings -> ChildJvm.reply(gson.toJson(findings))));
  }
}
