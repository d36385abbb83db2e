package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.typedmx.MXNetException;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

final class NumpyComparisonTest {
  @TestFactory
  Stream<DynamicTest> eachCallGivesWhatNumpyGives() throws IOException {
    return RecordedCall.readAll().stream()
        .map(call -> dynamicTest(call.toString(), () -> check(call)));
  }

  @Test
  void everyOverloadAndOptionHasACaseWithAnAnswer() throws IOException {
    Set<String> untried = new TreeSet<>();
    for (List<TypedMethod> overloads : TypedMethod.BY_NAME.values()) {
      for (TypedMethod method : overloads) {
        untried.add(method.toString());
        method.setters().forEach(setter -> untried.add(option(method, setter.getName())));
        untried.remove(option(method, "out"));
      }
    }
    for (RecordedCall call : RecordedCall.readAll()) {
      if (call.json().has("result")) {
        for (TypedMethod method : TypedMethod.fitting(call)) {
          untried.remove(method.toString());
          call.options()
              .entrySet()
              .forEach(o -> untried.remove(option(method, TypedMethod.setterName(o))));
        }
      }
    }
    assertWithMessage("without a case in src/test/numpy/areas").that(untried).isEmpty();
  }

  private static String option(TypedMethod method, String setter) {
    return method.name() + " with " + setter.toLowerCase(Locale.ROOT);
  }

  private static void check(RecordedCall call) throws ReflectiveOperationException {
    List<TypedMethod> methods = TypedMethod.fitting(call);
    assertFalse(methods.isEmpty(), "No method takes these arguments and options");
    for (TypedMethod method : methods) {
      try (MX mx = MX.open()) {
        switch (call.outcome()) {
          case REFUSED -> assertThrows(IllegalArgumentException.class, () -> method.call(mx, call));
          case FAILS ->
              assertThat(
                      assertThrows(
                              RuntimeException.class, () -> Results.await(method.call(mx, call)))
                          .getClass())
                  .isAnyOf(
                      IllegalArgumentException.class,
                      IndexOutOfBoundsException.class,
                      MXNetException.class);
          default -> Results.assertMatches(call.result(), method.call(mx, call), call.outcome());
        }
      }
    }
  }
}
