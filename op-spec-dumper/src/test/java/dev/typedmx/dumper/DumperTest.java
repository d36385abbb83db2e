package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DumperTest {
  private static final Spec SPEC = Run.plain().spec();

  @Test
  void namesTheLibraryAndOnlyItsEnabledFeatures() {
    assertThat(SPEC.library().version()).isEqualTo("2.0.0");
    assertThat(SPEC.library().features()).contains("OPENCV");
    assertThat(SPEC.library().features()).doesNotContain("CUDA");
  }

  @Test
  void listsEachOperatorOnceInOrderWithItsOtherNames() {
    assertThat(SPEC.operators()).hasSize(1006);
    assertThat(SPEC.operators().stream().map(Spec.Operator::name).toList()).isInStrictOrder();
    assertThat(SPEC.operators().stream().mapToInt(o -> 1 + o.aliases().size()).sum())
        .isEqualTo(1362);
    assertThat(operator("Convolution").aliases()).containsExactly("_npx_convolution");
  }

  @Test
  void listsTheOtherRegistriesInOrder() {
    assertThat(SPEC.datasets()).hasSize(7);
    assertThat(SPEC.dataIterators()).hasSize(12);
    assertThat(SPEC.batchifyFunctions().stream().map(Spec.Entry::name).toList())
        .containsExactly("GroupBatchify", "PadBatchify", "StackBatchify")
        .inOrder();
    assertThat(
            SPEC.legacyFunctions().stream()
                .map(
                    f ->
                        List.of(
                            f.name(),
                            f.useCount(),
                            f.scalarCount(),
                            f.mutateCount(),
                            f.typeMask())))
        .containsExactly(
            List.of("_imdecode", 1, 7, 1, 5),
            List.of("_onehot_encode", 2, 0, 1, 5),
            List.of("_set_value", 0, 1, 1, 0),
            List.of("fill_element_0index", 3, 0, 1, 5))
        .inOrder();
  }

  @Test
  void givesTheCountKeyOnlyWhereThereIsOne() {
    assertThat(operator("Concat").keyVarNumArgs()).isEqualTo("num_args");
    assertThat(operator("relu").keyVarNumArgs()).isNull();
  }

  @Test
  void printedParametersRepeatARightDeclarationAndCorrectAWrongOne() {
    List<Spec.Argument> declared = operator("Convolution").arguments();
    assertThat(operator("Convolution").parameters())
        .isEqualTo(declared.subList(3, declared.size()));
    assertThat(operator("_npi_norm").arguments()).hasSize(1);
    assertThat(operator("_npi_norm").parameters().stream().map(Spec.Argument::name))
        .containsExactly("ord", "axis", "keepdims", "flag");
    assertThat(operator("relu").parameters()).isNull();
  }

  @Test
  void findsInputsThatABooleanAnEnumOrANoneControls() {
    assertThat(probe("FullyConnected").inputs())
        .containsExactly("data", "weight", "bias")
        .inOrder();
    assertThat(variant("FullyConnected", "no_bias", "true").inputs())
        .containsExactly("data", "weight");
    assertThat(variant("LeakyReLU", "act_type", "prelu").inputs()).containsExactly("data", "gamma");
    assertThat(variant("_npi_normal", "loc", "None").inputs()).containsExactly("input1");
  }

  @Test
  void findsANullableFlagWithoutSendingTheNoneThatAborts() {
    assertThat(variant("softmax", "use_length", "true").inputs()).containsExactly("data", "length");
  }

  @Test
  void outputsAreThoseThatACallReturns() {
    assertThat(probe("Dropout").outputs()).containsExactly("output");
    assertThat(variant("BatchNorm", "output_mean_var", "true").outputs())
        .containsExactly("output", "mean", "var")
        .inOrder();
  }

  @Test
  void findsOutputsThatACountControls() {
    assertThat(variant("_split_v2", "sections", "3").outputs()).hasSize(3);
    assertThat(variant("_multi_adamw_update", "num_weights", "3").outputs()).hasSize(3);
  }

  @Test
  void findsMutatedInputsOfAnOperatorThatCannotNameThem() {
    assertThat(probe("sgd_mom_update").inputs()).containsExactly("weight", "grad", "mom").inOrder();
    assertThat(probe("sgd_mom_update").mutated()).containsExactly("mom");
  }

  @Test
  void sendsAnOptionalParameterOnlyWhereTheOperatorInsists() {
    assertThat(probe("Pooling").params()).containsExactly("kernel", "(2,2)");
    assertThat(probe("sum").params()).isEmpty();
  }

  @Test
  void leavesOutChangesThatAlterNothing() {
    assertThat(probe("sum").variants()).isEmpty();
  }

  @Test
  void anOperatorThatCrashesTheProbeKeepsItsParameters() {
    Spec.Operator operator = operator("_sg_onednn_fully_connected");

    assertThat(operator.probeFailure()).isEqualTo("crashed");
    assertThat(operator.probe()).isNull();
    assertThat(operator.parameters()).isNotEmpty();
  }

  @Test
  void recordsWhyAProbeWasRefused() {
    assertThat(operator("multi_sgd_mom_update").probeFailure()).startsWith("Check failed: ");
    assertThat(operator("reset_arrays").probeFailure()).isEqualTo("the operator has no outputs");
  }

  @Test
  void settlesAllButThirteenForwardOperators() {
    assertThat(
            SPEC.operators().stream()
                .filter(o -> o.probe() == null && !o.name().contains("backward"))
                .map(Spec.Operator::name)
                .toList())
        .hasSize(13);
  }

  private static Spec.Operator operator(String name) {
    return SPEC.operators().stream().filter(o -> o.name().equals(name)).findFirst().orElseThrow();
  }

  private static Spec.Probe probe(String name) {
    return operator(name).probe();
  }

  private static Spec.Variant variant(String name, String key, String value) {
    return probe(name).variants().stream()
        .filter(variant -> variant.params().equals(Map.of(key, value)))
        .findFirst()
        .orElseThrow();
  }
}
