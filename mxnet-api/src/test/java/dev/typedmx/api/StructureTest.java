package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the hand-written classes to the structure that docs/contributing.md draws. */
final class StructureTest {
  private static final String INTERNAL = "dev.typedmx.internal.api";

  /** From the bottom up. The packages of one layer do not import each other. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of(""),
          List.of(".steps", ".guards", ".legacy", ".help"),
          List.of(".numpy", ".layers", ".indexing", ".optimizers", ".files", ".pictures", ".graph"),
          List.of(".safetensors", ".training", ".padding", ".axes"),
          List.of(".statistics", ".random", ".arrays", ".inference", ".lowering"),
          List.of(".classic", ".gradients", ".model", ".nn"),
          List.of(".linalg", ".data", ".precision", ".export"),
          List.of(".iterators"));

  private static final JavaClasses ALL =
      new ClassFileImporter()
          .importUrl(MX.class.getProtectionDomain().getCodeSource().getLocation());

  private static final JavaClasses HAND_WRITTEN =
      ALL.that(
          not(
              resideInAPackage("dev.typedmx.api.ops")
                  .or(belongToAnyOf(GeneratedMX.class, Operators.class))));

  @Test
  void eachLayerImportsOnlyThoseBeneathIt() {
    for (int i = 0; i < LAYERS.size(); i++) {
      for (String name : LAYERS.get(i)) {
        noClasses()
            .that()
            .resideInAPackage(INTERNAL + name)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                packagesFrom(i).filter(p -> !p.equals(INTERNAL + name)).toArray(String[]::new))
            .check(HAND_WRITTEN);
      }
    }
  }

  @Test
  void everyPackageHasItsPlaceAndAtMost25Files() {
    Map<String, Long> files =
        HAND_WRITTEN.stream()
            .filter(JavaClass::isTopLevelClass)
            .collect(groupingBy(JavaClass::getPackageName, counting()));

    assertThat(files.keySet().stream().filter(name -> name.startsWith(INTERNAL)).toList())
        .containsExactlyElementsIn(packagesFrom(0).toList());
    files.forEach((name, count) -> assertWithMessage(name).that(count).isAtMost(25));
  }

  /** That package implements and calls Dataset and BatchFunction, which users write with an MX. */
  @Test
  void behindMxOnlyTheDataPackageKnowsIt() {
    noClasses()
        .that(resideInAPackage(INTERNAL + "..").and(not(resideInAPackage(INTERNAL + ".data"))))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(MX.class)
        .check(HAND_WRITTEN);
  }

  @Test
  void theDataPackageAsksMxOnlyForScopes() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + ".data")
        .should()
        .accessTargetWhere(describe("MX does the work", StructureTest::isServiceOfMx))
        .check(HAND_WRITTEN);
  }

  /** A graph's nodes have the names that its file gives. A StepScope finds those for them. */
  @Test
  void onlyGraphsFindOperatorsByName() {
    noClasses()
        .that()
        .resideOutsideOfPackages(INTERNAL + ".graph", INTERNAL + ".inference", INTERNAL + ".model")
        .and()
        .doNotBelongToAnyOf(StepScope.class)
        .should()
        .accessTargetWhere(describe("an operator is found by name", StructureTest::isLookUp))
        .check(HAND_WRITTEN);
  }

  @Test
  void onlyTheInterpreterCallsOperatorsByName() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName(INTERNAL + ".model.Interpreter")
        .should()
        .accessTargetWhere(describe("an operator is called untyped", StructureTest::isUntypedCall))
        .check(HAND_WRITTEN);
  }

  /** The runtime's other edge classes say what may be done with the insides of a scope or array. */
  @Test
  void nothingUsesTheRuntimesDoor() {
    noClasses().should().dependOnClassesThat().belongToAnyOf(Door.class).check(ALL);
  }

  private static Stream<String> packagesFrom(int layer) {
    return LAYERS.stream().skip(layer).flatMap(List::stream).map(INTERNAL::concat);
  }

  private static boolean isServiceOfMx(JavaAccess<?> access) {
    return access.getTargetOwner().isEquivalentTo(MX.class)
        && !Set.of("open", "child").contains(access.getName())
        && Stream.of(Scope.class.getMethods()).noneMatch(m -> m.getName().equals(access.getName()));
  }

  private static boolean isLookUp(JavaAccess<?> access) {
    return is(access, Operator.class, "named") || is(access, Operators.class, "named");
  }

  private static boolean isUntypedCall(JavaAccess<?> access) {
    return is(access, Scope.class, "invoke") || is(access, Call.class, "of");
  }

  private static boolean is(JavaAccess<?> access, Class<?> owner, String method) {
    return access.getName().equals(method) && access.getTargetOwner().isAssignableTo(owner);
  }
}
