package dev.typedmx.api.typed;

import static java.util.stream.Collectors.joining;

import dev.typedmx.ArrayType;
import dev.typedmx.api.typed.Prediction.Real;
import dev.typedmx.codegen.symbol.ModelProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * A use of {@code @GenerateModel} whose {@code shapes} a prediction's inputs fit.
 *
 * @param named how many leading axes have names, one for each size, in place of numbers
 */
record Declaration(Prediction prediction, int named) {
  private static final Pattern ON_PREDICT =
      Pattern.compile("@Shaped\\(([^@]*)\\)\\s*public Outputs predict");
  private static final Pattern STRING = Pattern.compile("\"([^\"]*)\"");

  /** Generates a class for each into a folder, and gives the errors by the place of their use. */
  static Map<Integer, String> process(List<Declaration> all, Path folder) throws IOException {
    Path source =
        Files.write(
            folder.resolve("Uses.java"),
            IntStream.range(0, all.size()).mapToObj(i -> all.get(i).java(i)).toList());
    List<String> options =
        List.of(
            "-proc:only",
            "-Xmaxerrs",
            "1000000",
            "-Atypedmx.dir=" + folder,
            "-s",
            folder.toString(),
            "-cp",
            System.getProperty("java.class.path"));
    Map<Integer, String> errors = new HashMap<>();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (var files = javac.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null,
              files,
              error -> errors.put((int) error.getLineNumber() - 1, error.getMessage(Locale.ROOT)),
              options,
              null,
              files.getJavaFileObjects(source));
      task.setProcessors(List.of(new ModelProcessor()));
      task.call();
    }
    return errors;
  }

  /** What the class that was generated for the use at a place says of its outputs. */
  List<ArrayType> outputTypes(Path folder, int place) throws IOException {
    Matcher types = ON_PREDICT.matcher(Files.readString(folder.resolve("Net" + place + ".java")));
    return types.find()
        ? STRING.matcher(types.group(1)).results().map(it -> ArrayType.parse(it.group(1))).toList()
        : Collections.nCopies(prediction.outputs().size(), ArrayType.parse("[...]"));
  }

  /** What its names stand for in the prediction. */
  Map<String, Long> sizes() {
    Map<String, Long> sizes = new HashMap<>();
    prediction
        .inputs()
        .forEach((name, real) -> type(real).check(name, real.dtype(), real.shape(), sizes));
    return sizes;
  }

  private String java(int place) {
    return "@dev.typedmx.GenerateModel(symbol = \"%s\", name = \"Net%d\", inputs = %s, shapes = %s)"
            .formatted(
                prediction.symbol().toAbsolutePath(),
                place,
                strings(prediction.inputs().keySet().stream()),
                shapes())
        + " class Use%d {}".formatted(place);
  }

  private String shapes() {
    return strings(
        prediction.inputs().entrySet().stream().map(e -> e.getKey() + " = " + type(e.getValue())));
  }

  private ArrayType type(Real real) {
    long[] extents = real.shape().toArray();
    return ArrayType.parse(
        IntStream.range(0, extents.length)
            .mapToObj(axis -> (axis < named ? "n" : "") + extents[axis])
            .collect(joining(", ", real.dtype().numpyName() + "[", "]")));
  }

  private static String strings(Stream<String> texts) {
    return texts.collect(joining("\", \"", "{\"", "\"}"));
  }

  @Override
  public String toString() {
    return prediction.symbol().getFileName() + " with " + shapes();
  }
}
