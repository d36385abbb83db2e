package dev.typedmx.benchmarks.typed;

import com.sun.management.ThreadMXBean;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Builds the API in a cold JVM, as a build does, and tells the processor's share from javac's. */
public final class Generation extends AbstractProcessor {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Processor processor;
  private final boolean compiles;
  private long nanos;
  private long bytes;

  private Generation(boolean compiles) throws ReflectiveOperationException {
    processor =
        Class.forName("dev.typedmx.codegen.ApiProcessor")
            .asSubclass(Processor.class)
            .getConstructor()
            .newInstance();
    this.compiles = compiles;
  }

  /** Takes "compile" or "generate", the API's folder, and then javac's options. */
  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    Generation timed = new Generation(args[0].equals("compile"));
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        Stream<Path> shared = Files.walk(Path.of(args[1], "src/main/java/dev"));
        Stream<Path> line = Files.walk(Path.of(args[1], "line-2.0/src/main/java/dev"))) {
      // As in a build, the API's own classes are not there yet.
      List<Path> libraries = new ArrayList<>();
      files.getLocationAsPaths(StandardLocation.CLASS_PATH).forEach(libraries::add);
      libraries.remove(
          Path.of(MX.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
      List<Path> sources = Stream.concat(shared, line).filter(Files::isRegularFile).toList();
      List<String> options = List.of(args).subList(2, args.length);
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(List.of(timed));
      long start = System.nanoTime();
      if (!task.call()) {
        System.exit(1);
      }
      timed.print(System.nanoTime() - start - timed.nanos);
    }
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    processor.init(environment);
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return processor.getSupportedAnnotationTypes();
  }

  @Override
  public Set<String> getSupportedOptions() {
    return processor.getSupportedOptions();
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return processor.getSupportedSourceVersion();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    nanos -= System.nanoTime();
    bytes -= THREADS.getCurrentThreadAllocatedBytes();
    processor.process(annotations, round);
    nanos += System.nanoTime();
    bytes += THREADS.getCurrentThreadAllocatedBytes();
    if (!compiles && hasWritten()) {
      print(0);
      System.exit(0);
    }
    return false;
  }

  // The processor writes its coverage report last, and only if it found no error.
  private static boolean hasWritten() {
    return Files.exists(Path.of("coverage.tsv"));
  }

  private void print(long javacNanos) {
    System.out.printf(
        "{\"seconds\": %s, \"bytes\": %s, \"javac\": %s}%n", nanos / 1e9, bytes, javacNanos / 1e9);
  }
}
