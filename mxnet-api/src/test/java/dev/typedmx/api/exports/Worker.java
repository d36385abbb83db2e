package dev.typedmx.api.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.CappedJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;

/** The child JVM, which answers each export that it is sent with a verdict. */
public final class Worker {
  static final String ROUTE = "@route ";
  static final String VERDICT = "@verdict ";

  private Worker() {}

  static String request(Export export) {
    return export.stem().toAbsolutePath() + "\t" + export.random() + "\t" + export.label();
  }

  public static void main(String[] arguments) throws IOException {
    CappedJvm.endWithParent();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] fields = line.split("\t", 3);
      Export export = new Export(Path.of(fields[0]), Boolean.parseBoolean(fields[1]), fields[2]);
      Verdict verdict =
          new Examination(export, route -> System.out.println(ROUTE + route)).verdict();
      System.out.println(VERDICT + verdict);
    }
  }
}
