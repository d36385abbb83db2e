package dev.typedmx.api.exports;

import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.exports.Verdict.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Examines the exports in a folder, in child JVMs, and prints those that are not right. */
public final class Exports {
  // oneDNN keeps the code of every kernel that it has made.
  private static final int EXPORTS_PER_CHILD = 1000;
  private static final int MEGABYTES = 6000;
  private static final Duration LIMIT = Duration.ofSeconds(40);

  private Exports() {}

  /** Takes the folder, and perhaps a pattern in the names or labels of the exports to examine. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Pattern only = Pattern.compile(arguments.length > 1 ? arguments[1] : "");
    List<Export> exports =
        Export.listedIn(Path.of(arguments[0])).stream()
            .filter(export -> only.matcher(export.toString()).find())
            .toList();
    Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
    examine(
        exports,
        (export, verdict) -> {
          counts.merge(verdict.kind(), 1, Integer::sum);
          if (verdict.kind() != Kind.RIGHT) {
            System.out.println(export + "\t" + verdict);
          }
        });
    System.out.println(exports.size() + " exports: " + counts);
    System.exit(List.of(Kind.RIGHT, Kind.REFUSED).containsAll(counts.keySet()) ? 0 : 1);
  }

  static void examine(List<Export> exports, BiConsumer<Export, Verdict> report)
      throws IOException, InterruptedException {
    Iterator<Export> left = exports.iterator();
    while (left.hasNext()) {
      try (CappedJvm child = new CappedJvm(Worker.class, List.of(), MEGABYTES, 1, false)) {
        boolean alive = true;
        for (int i = 0; i < EXPORTS_PER_CHILD && alive && left.hasNext(); i++) {
          Export export = left.next();
          Verdict verdict = ask(child, export);
          report.accept(export, verdict);
          alive = verdict.kind() != Kind.DIED;
        }
      }
    }
  }

  private static Verdict ask(CappedJvm child, Export export) throws InterruptedException {
    child.send(Worker.request(export));
    Map<String, String> heard = new HashMap<>();
    Optional<CappedJvm.Ending> ending =
        child.await(LIMIT, List.of(Worker.ROUTE), Worker.VERDICT, heard);
    return ending
        .map(
            e ->
                new Verdict(
                    Kind.DIED, heard.get(Worker.ROUTE) + ": " + e.signal() + " " + e.words()))
        .orElseGet(() -> Verdict.parse(heard.getOrDefault(Worker.VERDICT, "")));
  }
}
