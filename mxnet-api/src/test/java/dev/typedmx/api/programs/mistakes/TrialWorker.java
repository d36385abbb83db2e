package dev.typedmx.api.programs.mistakes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.typedmx.ArrayType;
import dev.typedmx.NDArray;
import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.catalogue.Bench;
import dev.typedmx.api.programs.catalogue.Catalogue;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main class of a child JVM: it answers a program's number with that program's trials. */
final class TrialWorker {
  static final String REPLY = "@reply ";

  /** Starts a line with the program that is about to be run. */
  static final String PROGRAM = "@program ";

  static final Gson GSON = new Gson();

  private static final int MOST_MUTANTS = 40;
  private static final int MOST_ELEMENTS = 1 << 20;
  private static final List<Mutation> MUTATIONS = List.of(Mutation.values());
  private static final Catalogue CATALOGUE = new Catalogue(Pattern.compile(""));

  private final MX mx;
  private final long index;

  private TrialWorker(MX mx, long index) {
    this.mx = mx;
    this.index = index;
  }

  /** Takes the seed. */
  public static void main(String[] args) throws IOException {
    CappedJvm.endWithParent();
    MX.open().close();
    System.out.println(REPLY);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      try (MX mx = MX.open()) {
        TrialWorker worker = new TrialWorker(mx, Long.parseLong(line));
        System.out.println(REPLY + GSON.toJson(worker.trials(Long.parseLong(args[0]))));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  /** The program, then its mutants up to the first that fails whatever its values. */
  private List<Trial> trials(long seed) {
    Bench bench = Bench.in(mx);
    Program program = CATALOGUE.draw(seed, index, bench).program();
    List<Trial> trials = new ArrayList<>(List.of(run(null, program).orElseThrow()));
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + index).split();
    boolean found = trials.get(0).failure() != null;
    boolean survived = false;
    for (int i = 0; i < MOST_MUTANTS && !found; i++) {
      Mutation mutation = MUTATIONS.get(random.nextInt(MUTATIONS.size()));
      Program mutant = mutation.apply(program, random);
      if (mutant.equals(program) || !mutant.steps().stream().allMatch(bench::allows)) {
        continue;
      }
      Trial trial = run(mutation, mutant).orElse(null);
      // Of those that run to their end, one is enough.
      if (trial != null && (trial.failure() != null || !survived)) {
        trials.add(trial);
        survived |= trial.failure() == null;
        found = trial.failure() != null && trial.failure().always();
      }
    }
    return trials;
  }

  /** Empty if a call gives too few results for the program to go on, or a huge one. */
  private Optional<Trial> run(@Nullable Mutation mutation, Program program) {
    System.out.println(PROGRAM + GSON.toJson(program));
    Map<Integer, String> types = new TreeMap<>();
    try (MX scope = mx.child()) {
      Map<Integer, NDArray> arrays = new HashMap<>();
      program.inputs().forEach(input -> arrays.put(input.id(), input.values().toArray(scope)));
      for (int i = 0; i < program.steps().size(); i++) {
        Step step = program.steps().get(i);
        List<NDArray> results;
        try {
          results = call(scope, step, arrays);
        } catch (RuntimeException e) {
          Trial.Failure failure =
              new Trial.Failure(i, String.valueOf(e.getMessage()), failsAlways(step, arrays));
          return Optional.of(new Trial(index, mutation, program, types, failure));
        }
        if (results.size() < step.results().size()
            || results.stream().anyMatch(result -> result.shape().size() > MOST_ELEMENTS)) {
          return Optional.empty();
        }
        step.store(results, arrays);
        for (int id : step.kept()) {
          types.put(id, ArrayType.of(arrays.get(id).dtype(), arrays.get(id).shape()).toString());
        }
      }
    }
    return Optional.of(new Trial(index, mutation, program, types, null));
  }

  private static List<NDArray> call(MX scope, Step step, Map<Integer, NDArray> arrays) {
    List<NDArray> results = Caller.TYPED.call(scope, step, arrays);
    scope.waitAll();
    return results;
  }

  /** Zeros suit indices, ones suit lengths, and identity matrices suit linear algebra. */
  private boolean failsAlways(Step step, Map<Integer, NDArray> arrays) {
    return Stream.<Function<int[], long[]>>of(
            shape -> new long[Tensor.sizeOf(shape)],
            shape -> IntStream.range(0, Tensor.sizeOf(shape)).mapToLong(i -> 1).toArray(),
            TrialWorker::identities)
        .allMatch(values -> fails(step, arrays, values));
  }

  private boolean fails(Step step, Map<Integer, NDArray> like, Function<int[], long[]> values) {
    try (MX scope = mx.child()) {
      Map<Integer, NDArray> arrays = new HashMap<>();
      for (int id : step.operands()) {
        NDArray old = like.get(id);
        arrays.put(id, scope.array(values.apply(Tensor.extentsOf(old)), old.shape(), old.dtype()));
      }
      try {
        call(scope, step, arrays);
        return false;
      } catch (RuntimeException e) {
        return true;
      }
    }
  }

  private static long[] identities(int[] shape) {
    int columns = shape.length < 1 ? 1 : shape[shape.length - 1];
    int rows = shape.length < 2 ? 1 : shape[shape.length - 2];
    return IntStream.range(0, Tensor.sizeOf(shape))
        .mapToLong(i -> i % columns == i / columns % rows ? 1 : 0)
        .toArray();
  }
}
