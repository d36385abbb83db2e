package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.facts.Bits;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.LayerFact;
import dev.typedmx.codegen.checker.facts.Fact.OptionsRef;
import dev.typedmx.codegen.checker.facts.Fact.ScopeRef;
import dev.typedmx.codegen.checker.facts.Fact.Unbuilt;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.facts.Names;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.rules.Rule;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Says what any call needs and gives. What it does not know may do anything with its arguments. */
public final class Library {
  public final Contracts contracts;
  private final Run run;
  private final Catalogue catalogue;
  private final Lifetimes lifetimes;
  private final Operators operators;
  private final ScopeCalls scopes;
  private final ArrayCalls arrays;
  private final Pipelines pipelines;
  private final LayerCalls layers;
  private final LossCalls losses;

  public Library(Run run, Catalogue catalogue) {
    this.run = run;
    this.catalogue = catalogue;
    this.contracts = new Contracts(run, catalogue);
    this.lifetimes = new Lifetimes(run);
    this.operators = new Operators(run, lifetimes);
    this.scopes = new ScopeCalls(run, lifetimes);
    this.arrays = new ArrayCalls(run, lifetimes, contracts);
    this.pipelines = new Pipelines(run, lifetimes);
    this.layers = new LayerCalls(run, lifetimes);
    this.losses = new LossCalls(run, lifetimes);
  }

  public Fact call(Invocation given) {
    Invocation call =
        run.testedNames.isEmpty()
            ? given
            : given.with(fact -> Names.blanked(fact, run.testedNames::contains));
    Fact result = known(call);
    return result != null ? result : unknown(call);
  }

  /** A method reference, applied to some arguments. */
  public Fact callReference(MemberReferenceTree tree, ExecutableElement method, List<Fact> given) {
    if (given.size() != method.getParameters().size() || method.isVarArgs()) {
      given.forEach(this::handOver);
      return UNKNOWN;
    }
    return call(
        new Invocation(tree, method, method.getReturnType(), null, UNKNOWN, List.of(), given));
  }

  private @Nullable Fact known(Invocation call) {
    if (call.receiver() instanceof OptionsRef options) {
      return operators.set(options, call);
    } else if (call.receiver() instanceof Unbuilt builder) {
      return pipelines.step(builder, call);
    } else if (call.receiver() instanceof LayerFact layer) {
      return layers.call(layer, call);
    }
    Optional<Rule> rule = catalogue.rules.of(call.method());
    if (rule.isPresent()) {
      return operators.call(rule.get(), call);
    }
    String owner = call.owner();
    if (owner.startsWith("java.")) {
      return isPrinting(call) ? printed(call) : JdkCalls.call(call);
    }
    if (call.receiver() instanceof ScopeRef
        && call.arguments().isEmpty()
        && catalogue.isNamespace(call.type())) {
      return call.receiver();
    } else if (call.name().equals("on") && catalogue.isNamespace(call.type())) {
      return call.argument(0);
    }
    return switch (owner.startsWith(ApiTypes.ROOT) ? owner.substring(ApiTypes.ROOT.length()) : "") {
      case "Shape", "DType" -> ValueCalls.call(call);
      case "api.Index", "api.Index.Range" -> Indexing.index(call);
      case "NDArray", "ArrayCopies", "ArrayGradients" -> arrays.call(call);
      case "Scope", "ArrayFactories", "api.MX" ->
          call.name().equals("loader") ? pipelines.call(call) : scopes.call(call);
      case "api.Model", "api.Optimizer", "api.io.Images" -> scopes.service(call);
      case "api.Dataset",
          "api.ImageFolder",
          "api.DataLoader",
          "api.Batchify",
          "api.BatchFunction",
          "api.ops.Datasets",
          "api.ops.BatchifyFunctions",
          "api.ops.DataIterators" ->
          pipelines.call(call);
      case "api.nn.Nn", "api.nn.WindowFactories" -> layers.make(call);
      case "api.nn.Losses" -> losses.loss(call);
      case "api.nn.Metrics" -> losses.metric(call);
      case "Pair", "Triple", "Items", "Item" -> ValueCalls.item(call);
      default -> ValueCalls.component(call);
    };
  }

  private Fact unknown(Invocation call) {
    Fact result = contracts.call(call, lifetimes);
    TypeKind kind = call.type().getKind();
    boolean mayTest = kind == TypeKind.BOOLEAN || kind == TypeKind.VOID;
    for (Fact fact : call.operands()) {
      handOver(fact);
      if (mayTest || fact.arrays().isEmpty()) {
        noteTest(fact);
      }
    }
    if (call.name().equals("close")) {
      run.forgetRecordings();
    }
    if ((call.name().equals("predict") || call.name().equals("forward"))
        && Catalogue.isModelClass(ApiTypes.owner(call.method()).asElement())) {
      return scopes.runModel(call, result);
    }
    return result instanceof Unknown ? new Unknown(Bits.NONE, Measuring.isDoneBy(call)) : result;
  }

  private static boolean isPrinting(Invocation call) {
    return call.owner().equals("java.io.PrintStream") && call.name().startsWith("print");
  }

  private Fact printed(Invocation call) {
    if (call.arguments().stream().noneMatch(ScopeRef.class::isInstance)) {
      lifetimes.checkArguments(call);
    }
    return UNKNOWN;
  }

  /** Gives a value to code that is not followed. */
  public void handOver(Fact fact) {
    lifetimes.handOver(fact);
  }

  /** Notes that the program may act on the size that a name in a value stands for. */
  public void noteTest(Fact fact) {
    if (run.hasNames) {
      run.testedNames.addAll(Names.in(fact));
    }
  }

  public void notePrinted(Fact fact, ExpressionTree tree) {
    if (!(fact instanceof ScopeRef)) {
      lifetimes.checkOpen(fact, tree, tree);
    }
  }

  public void noteReturned(Fact fact, Tree statement) {
    lifetimes.checkReturned(fact, statement);
  }

  public void close(Fact fact, Life.End end) {
    lifetimes.close(fact, end);
  }

  /** A scope of which nothing is known but that it stays the same one. */
  public Fact someScope() {
    return new ScopeRef(run.newLife(null, false));
  }
}
