package dev.typedmx.api.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.typedmx.DType;
import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.catalogue.Bench;
import dev.typedmx.api.programs.catalogue.Catalogue;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.form.TypedMethod;
import dev.typedmx.api.programs.oracle.NumpyOracle;
import dev.typedmx.api.programs.route.Counts;
import dev.typedmx.api.programs.route.Examiner;
import dev.typedmx.api.programs.route.Fault;
import dev.typedmx.api.programs.route.NativeNode;
import dev.typedmx.api.programs.route.Route;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The main class of a child JVM: it answers the {@link Request} on each line of its input. */
final class Worker {
  static final String REPLY = "@reply ";

  /** Starts a line with the route that is about to be taken. */
  static final String ROUTE = "@route ";

  /** Starts a line with the program that is about to be run. */
  static final String PROGRAM = "@program ";

  static final Gson GSON = new Gson();

  private static final int MOST_LISTED = 48;

  private final Options options;
  private final Caller caller;
  private final Catalogue catalogue;
  private final Examiner examiner;

  /** Ends a draw at a call that failed. */
  private static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Program program;

    Failed(Program program) {
      this.program = program;
    }
  }

  private Worker(Options options, Caller caller, Path folder) throws IOException {
    this.options = options;
    this.caller = caller;
    catalogue = new Catalogue(options.only());
    Optional<NumpyOracle> numpy =
        options.python().isPresent()
            ? Optional.of(new NumpyOracle(options.python().get()))
            : Optional.empty();
    examiner =
        new Examiner(caller, numpy, folder, route -> System.out.println(ROUTE + route.label()));
  }

  /** Takes a folder for files, then the tester's options. */
  public static void main(String[] args) throws IOException {
    serve(args, Caller.TYPED);
  }

  static void serve(String[] args, Caller caller) throws IOException {
    CappedJvm.endWithParent();
    Worker worker =
        new Worker(
            Options.parse(Arrays.copyOfRange(args, 1, args.length)), caller, Path.of(args[0]));
    MX.open().close();
    System.out.println(REPLY);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Reply reply;
      try (MX mx = MX.open()) {
        reply = worker.answer(mx, GSON.fromJson(line, Request.class));
      }
      System.out.println(REPLY + GSON.toJson(reply));
    }
    Runtime.getRuntime().halt(0);
  }

  private Reply answer(MX mx, Request request) {
    Counts counts = new Counts();
    Catalogue.Drawn drawn =
        request.program() == null
            ? draw(mx, request, counts)
            : new Catalogue.Drawn(request.program(), new HashMap<>());
    Program program = drawn.program();
    if (request.announces()) {
      System.out.println(PROGRAM + GSON.toJson(program));
    }
    counts.add(Counts.TOTALS, "calls", program.steps().size());
    program.steps().forEach(step -> counts.add(Counts.METHODS, step.method()));
    Optional<Fault> fault = examiner.examine(mx, program, drawn.values(), request.routes(), counts);
    return new Reply(
        fault.isPresent() || request.announces() ? program : null,
        fault.orElse(null),
        request.program() == null ? List.of() : standIns(drawn),
        counts);
  }

  private Catalogue.Drawn draw(MX mx, Request request, Counts counts) {
    Bench bench =
        new Bench() {
          @Override
          public boolean allows(Step step) {
            return !options.without().matcher(step.method()).matches()
                && TypedMethod.of(step).isPresent();
          }

          @Override
          public boolean hasNode(Step step) {
            return NativeNode.of(step).isPresent();
          }

          @Override
          public List<Tensor> attempt(
              Step step, Map<Integer, Tensor> values, Supplier<Program> sofar) {
            if (request.announces()) {
              System.out.println(PROGRAM + GSON.toJson(sofar.get()));
            }
            try {
              return caller.callOnCopies(mx, step, values::get);
            } catch (RuntimeException e) {
              if (options.routes().contains(Route.COPIED)
                  && Examiner.isFault(mx, step, values, e)) {
                throw new Failed(sofar.get());
              }
              counts.refusal(step.method(), e);
              return List.of();
            }
          }
        };
    try {
      return catalogue.draw(options.seed(), request.index(), bench);
    } catch (Failed failed) {
      return new Catalogue.Drawn(failed.program, new HashMap<>());
    }
  }

  private static List<Input> standIns(Catalogue.Drawn drawn) {
    List<Input> inputs = new ArrayList<>();
    for (Step step : drawn.program().steps()) {
      for (int id : step.kept()) {
        Tensor value = drawn.values().get(id);
        if (value != null) {
          Fill drawnFill =
              Fill.drawn(
                  id, value.all(x -> x >= 0) ? 1 : -64, value.dtype() == DType.BOOL ? 1 : 64, 32);
          Fill fill =
              value.size() <= MOST_LISTED
                  ? Fill.of(value)
                  : value.all(Double::isFinite) ? drawnFill : drawnFill.withHoles();
          List<Integer> shape = IntStream.of(value.shape()).boxed().toList();
          inputs.add(
              new Input(
                  id,
                  Input.Role.DATA,
                  value.dtype(),
                  shape,
                  fill,
                  value.isReal() && !drawn.program().learners().isEmpty()));
        }
      }
    }
    return inputs;
  }
}
