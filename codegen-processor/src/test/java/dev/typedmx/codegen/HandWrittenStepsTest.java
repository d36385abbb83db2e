package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandWrittenStepsTest {
  // Closes the method that the statements are put in, to declare another beside it.
  private static final String STEP =
      "} static NDArray first(dev.typedmx.spi.Request request) { return request.inputs().get(0);";

  @TempDir Path folder;

  private Generation kitchenWith(String entries) {
    return Generation.kitchen(folder).overrides(Generation.overridesOf(entries));
  }

  @Test
  void laterEntriesLeaveAFinalFormBare() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                {"names": ["pile"], "why": "x", "forms": [{}, {"suffix": "bare", "final": true}]},
                {"names": ["pile"], "why": "x", "name": "heap", "through": "Use.first"}
                """)
            .compile("k.heap(List.of(k.pileBare(List.of(a))));", STEP);

    assertThat(compilation).succeeded();
    String kitchen = Generation.generated(compilation).get("Kitchen.java");
    assertThat(kitchen).containsMatch("heap\\([^}]*return Use.first\\(call.request\\(\\)\\);");
    assertThat(kitchen).containsMatch("pileBare\\([^}]*return call.one\\(\\);");
    assertThat(kitchen).doesNotContain("heapBare");
  }

  @Test
  void anAddedOptionIsAnsweredByItsWrapper() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                {"names": ["pile"], "why": "x", "forms": [{"suffix": "bare", "final": true}, {}]},
                {"names": ["pile"], "why": "x",
                 "adds": {"dish": {"type": "dtype", "required": false, "by": "Use.served"}}}
                """)
            .compile(
                "k.pile(List.of(a), o -> o.dish(dev.typedmx.DType.INT8));",
                "} static NDArray served(dev.typedmx.spi.Request request,",
                "java.util.function.Function<dev.typedmx.spi.Request, NDArray> body) {",
                "return body.apply(request.without(\"dish\"));");

    assertThat(compilation).succeeded();
    String kitchen = Generation.generated(compilation).get("Kitchen.java");
    assertThat(kitchen).contains("Use.served(call.request(), request1 -> request1.one())");
    assertThat(kitchen).doesNotContainMatch("pileBare\\([^}]*Use.served");
  }

  @Test
  void anAddedOptionNeedsCodeThatAnswersForIt() {
    Generation kitchen =
        kitchenWith(
            """
            {"names": ["pile"], "why": "x", "adds": {"height": {"type": "int", "required": false}}}
            """);

    assertThat(String.join("\n", kitchen.errors())).contains("has no \"by\"");
  }

  @Test
  void aSharedDescriptionNamesEachOperator() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                {"names": ["{pile}"], "why": "x", "forms": [{"description": "The *bare* <*>."}]}
                """)
            .compile();

    assertThat(Generation.generated(compilation).get("Kitchen.java"))
        .containsMatch("The <\\w+>bare</\\w+> pile\\.");
  }

  @Test
  void throughIsLookedUpBelowTheInternalPackage() {
    Generation kitchen =
        kitchenWith("{\"names\": [\"pile\"], \"why\": \"x\", \"through\": \"steps.Piles.first\"}");

    assertThat(String.join("\n", kitchen.errors())).contains("package cafe.steps does not exist");
  }

  @Test
  void throughMustNameAClassAndAMethod() {
    Generation kitchen =
        kitchenWith("{\"names\": [\"pile\"], \"why\": \"x\", \"through\": \"a.b(); c\"}");

    assertThat(String.join("\n", kitchen.errors())).contains("a class and its static method");
  }
}
