package dev.typedmx.api.sizes;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.conformance.TypedRoutes;
import dev.typedmx.api.numpy.NumpySubjects;
import dev.typedmx.api.programs.catalogue.Bench;
import dev.typedmx.api.programs.catalogue.Catalogue;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where the functions come from. */
public final class Subjects {
  private Subjects() {}

  /** Takes {@code numpy}, {@code calls} or {@code forms}, and a pattern of methods. */
  public static Stream<Subject> of(String source, String methods) throws IOException {
    Stream<Subject> all =
        switch (source) {
          case "numpy" -> NumpySubjects.all();
          case "calls" -> calls();
          case "forms" -> Forms.all();
          default -> throw new IllegalArgumentException("There is no source " + source);
        };
    return all.filter(subject -> subject.method().matches(methods));
  }

  /** The operators' recorded calls that write into no array, by each method that can make them. */
  private static Stream<Subject> calls() throws IOException {
    Map<String, TypedRoutes> routes = new HashMap<>();
    return RecordedCase.readAll(Path.of("src/test/resources/operator-cases")).stream()
        .filter(call -> !call.training() && !call.hasDestination() && call.mutated().isEmpty())
        .filter(RecordedCase::isDense)
        .flatMap(
            call ->
                routes.computeIfAbsent(call.op(), TypedRoutes::of).ways(call).entrySet().stream()
                    .filter(way -> !way.getKey().contains("internal"))
                    .map(way -> subject(call, way.getKey(), way.getValue())));
  }

  private static Subject subject(
      RecordedCase call, String route, BiFunction<MX, List<NDArray>, List<NDArray>> way) {
    return new Subject(
        route.replaceAll("\\([^)]*\\)", ""),
        call.where() + " " + call.params(),
        mx -> call.inputs().stream().map(input -> input.make(mx)).toList(),
        (mx, inputs) -> {
          try {
            return way.apply(mx, inputs);
          } catch (AssertionError e) {
            throw e.getCause() instanceof RuntimeException cause
                ? cause
                : new IllegalStateException(e);
          }
        },
        call.random());
  }

  /** The program tester's programs. */
  public static Stream<Subject> programs(long seed, int count) {
    Catalogue catalogue = new Catalogue(Pattern.compile(".*"));
    return IntStream.range(0, count)
        .mapToObj(
            index -> {
              try (MX mx = MX.open()) {
                return subject(index, catalogue.draw(seed, index, Bench.in(mx)).program());
              }
            });
  }

  private static Subject subject(int index, Program program) {
    return new Subject(
        "program " + index,
        program.steps().stream().map(Step::method).toList().toString(),
        mx -> program.inputs().stream().map(input -> input.values().toArray(mx)).toList(),
        (mx, inputs) -> {
          Map<Integer, NDArray> arrays = new HashMap<>();
          program.inputs().forEach(input -> arrays.put(input.id(), inputs.get(arrays.size())));
          return Caller.TYPED.run(mx, program, arrays);
        },
        false);
  }
}
