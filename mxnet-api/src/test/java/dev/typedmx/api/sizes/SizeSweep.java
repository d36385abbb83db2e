package dev.typedmx.api.sizes;

import dev.typedmx.ArrayType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Traces functions, and runs them at other sizes. docs/testing.md says how to run it at length. */
public final class SizeSweep {
  /** From the best to the worst. */
  enum Kind {
    /** The trace gave the function's results at every size that was tried. */
    FREE,
    /** Tracing was refused. */
    UNTRACED,
    /** Some size was refused, because an extent is fixed. */
    FIXED,
    /** Some size failed for another reason. */
    FAILS,
    WRONG
  }

  record Finding(Kind kind, String words) {}

  private static final Finding FINE = new Finding(Kind.FREE, "");

  final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final Consumer<String> findings;

  SizeSweep(Consumer<String> findings) {
    this.findings = findings;
  }

  /** Takes {@code numpy|calls|forms [REGEX]} or {@code programs SEED COUNT}. */
  public static void main(String[] arguments) throws IOException {
    SizeSweep sweep = new SizeSweep(System.out::println);
    sweep.run(
        arguments[0].equals("programs")
            ? Subjects.programs(Long.parseLong(arguments[1]), Integer.parseInt(arguments[2]))
            : Subjects.of(arguments[0], arguments.length > 1 ? arguments[1] : ".*"));
    System.out.println(sweep.counts);
    System.exit(sweep.counts.containsKey(Kind.WRONG) ? 1 : 0);
  }

  void run(Stream<Subject> source) {
    source.forEach(
        subject -> {
          try (MX mx = MX.open()) {
            examine(mx, subject).ifPresent(finding -> note(subject, finding));
          }
        });
  }

  private void note(Subject subject, Finding finding) {
    counts.merge(finding.kind, 1, Integer::sum);
    if (finding.kind != Kind.FREE) {
      findings.accept(finding.kind + " " + subject + ": " + finding.words);
    }
  }

  /** Nothing, if the example has no extent to change, or the function refuses it. */
  private static Optional<Finding> examine(MX mx, Subject subject) {
    Map<String, NDArray> example = subject.inputs(mx);
    if (example.values().stream().allMatch(a -> a.shape().ndim() == 0)
        || example.values().stream().anyMatch(a -> a.shape().size() == 0)) {
      return Optional.empty();
    }
    return answer(() -> subject.call(mx, example))
        .map(expected -> worst(mx, subject, example, expected));
  }

  private static Finding worst(
      MX mx, Subject subject, Map<String, NDArray> example, List<NDArray> usual) {
    Model model;
    try {
      model = subject.trace(mx, example);
    } catch (IllegalArgumentException | IllegalStateException | MXNetException e) {
      return new Finding(Kind.UNTRACED, e.getMessage());
    }
    List<Finding> findings = new ArrayList<>(List.of(judge(mx, subject, model, example, usual)));
    for (Resizing change : Resizing.choices(example)) {
      for (long size : new long[] {1, change.extent() + 2}) {
        try (MX child = mx.child()) {
          Map<String, NDArray> other = change.to(child, size);
          Optional<List<NDArray>> expected =
              size == change.extent() ? Optional.empty() : answer(() -> subject.call(child, other));
          expected.ifPresent(right -> findings.add(judge(child, subject, model, other, right)));
          if (expected.isPresent() && size == 1) {
            findings.add(fromOne(child, subject, other, example, usual));
          }
        }
      }
    }
    return findings.stream().max(Comparator.comparing(Finding::kind)).orElseThrow();
  }

  /** Extents of one broadcast and reshape as no others do, and so tempt a method to choose. */
  private static Finding fromOne(
      MX mx,
      Subject subject,
      Map<String, NDArray> small,
      Map<String, NDArray> example,
      List<NDArray> expected) {
    Finding found;
    try {
      found = judge(mx, subject, subject.trace(mx, small), example, expected);
    } catch (IllegalArgumentException | IllegalStateException | MXNetException e) {
      found = new Finding(Kind.UNTRACED, e.getMessage());
    }
    return new Finding(found.kind, "traced on " + types(small) + " " + found.words);
  }

  private static Finding judge(
      MX mx, Subject subject, Model model, Map<String, NDArray> inputs, List<NDArray> expected) {
    Map<String, NDArray> taken = new HashMap<>(inputs);
    taken.keySet().retainAll(model.inputNames());
    try {
      List<NDArray> found = model.predict(mx, taken);
      for (int i = 0; i < Math.max(expected.size(), found.size()); i++) {
        Optional<String> fault =
            expected.size() != found.size()
                ? Optional.of("there should be " + expected.size() + " results")
                : subject.random()
                    ? Differences.ofType(expected.get(i), found.get(i))
                    : Differences.of(expected.get(i), found.get(i), inputs.values());
        if (fault.isPresent()) {
          return new Finding(Kind.WRONG, types(inputs) + " result " + i + ": " + fault.get());
        }
      }
      return FINE;
    } catch (IllegalArgumentException | MXNetException e) {
      String words = String.valueOf(e.getMessage());
      return words.contains("while the model was traced")
          ? new Finding(Kind.FIXED, words.replaceFirst("\\. .*", ""))
          : new Finding(Kind.FAILS, types(inputs) + " " + words.lines().findFirst().orElse(""));
    }
  }

  private static Optional<List<NDArray>> answer(Supplier<List<NDArray>> function) {
    try {
      List<NDArray> results = function.get();
      results.forEach(NDArray::toRawBytes);
      return Optional.of(results).filter(some -> !some.isEmpty());
    } catch (IllegalArgumentException
        | IllegalStateException
        | IndexOutOfBoundsException
        | MXNetException refused) {
      return Optional.empty();
    }
  }

  private static List<ArrayType> types(Map<String, NDArray> inputs) {
    return inputs.values().stream().map(a -> ArrayType.of(a.dtype(), a.shape())).toList();
  }
}
