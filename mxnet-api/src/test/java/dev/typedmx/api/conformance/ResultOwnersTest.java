package dev.typedmx.api.conformance;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.MX;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What the checker takes to hold of scopes, for one recorded call of each method. */
class ResultOwnersTest {
  private final List<String> exceptions = new ArrayList<>();

  @Test
  void resultsCloseWithTheirScopeAndAnOuterScopeRefusesCallsWhileRecording() throws Exception {
    Map<String, List<Method>> methods =
        ApiModel.operatorMethods().stream().collect(Collectors.groupingBy(Method::operator));
    Map<String, Declaration> operators =
        ApiModel.SPEC.entries().stream()
            .filter(entry -> entry.registry() == Registry.OPERATORS)
            .collect(Collectors.toMap(Declaration::name, entry -> entry));
    Set<Method> tried = Collections.newSetFromMap(new IdentityHashMap<>());
    for (RecordedCase recorded :
        RecordedCase.readAll(Path.of("src/test/resources/operator-cases"))) {
      for (Method method : methods.getOrDefault(recorded.op(), List.of())) {
        if (!tried.contains(method)
            && method.signature().into() == null
            && recorded.out().isEmpty()
            && recorded.outArrays().isEmpty()) {
          for (TypedCall call :
              Translation.of(recorded, operators.get(recorded.op()), method).stream().toList()) {
            if (check(call)) {
              tried.add(method);
            }
          }
        }
      }
    }

    assertThat(exceptions).isEmpty();
    assertThat(tried.size()).isAtLeast(600);
  }

  /** False if the method, which may repair its operator, does not take the recorded call. */
  @SuppressWarnings("try")
  private boolean check(TypedCall call) throws ReflectiveOperationException {
    try (MX mx = MX.open()) {
      List<NDArray> inputs =
          call.recorded().inputs().stream().map(input -> input.make(mx)).toList();
      List<NDArray> results;
      try (MX child = mx.child()) {
        results = call.run(child, inputs);
      } catch (AssertionError refused) {
        return false;
      }
      if (!results.stream().allMatch(NDArray::isClosed)
          || inputs.stream().anyMatch(NDArray::isClosed)) {
        exceptions.add(call.method().route() + " gives an array another owner");
      }
      try (MX tape = mx.recording()) {
        call.run(mx, inputs);
        exceptions.add(call.method().route() + " runs on the outer scope");
      } catch (AssertionError refused) {
        assertThat(refused).hasMessageThat().contains("recording or tracing scope open");
      }
      return true;
    }
  }
}
