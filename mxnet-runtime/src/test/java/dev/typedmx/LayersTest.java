package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.spi.NativeBundle;
import dev.typedmx.spi.Trait;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the runtime to the structure that docs/contributing.md draws. */
final class LayersTest {
  private static final String INTERNAL = "dev.typedmx.internal.";
  private static final String[] FACE = {
    "dev.typedmx", "dev.typedmx.spi", "dev.typedmx.ffi", INTERNAL + "edge"
  };

  /** From the bottom up. The packages of one layer do not import each other. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("value"),
          List.of("load", "repair"),
          List.of("c", "vips"),
          List.of("registry"),
          List.of("memory"),
          List.of("packed"),
          List.of("call"),
          List.of("grad", "graph"),
          List.of("plugin"));

  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .importUrl(Scope.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void eachLayerImportsOnlyThoseBeneathItAndPublicValues() {
    for (int i = 0; i < LAYERS.size(); i++) {
      for (String name : LAYERS.get(i)) {
        String[] allowed =
            Stream.concat(Stream.of(name), LAYERS.subList(0, i).stream().flatMap(List::stream))
                .map(INTERNAL::concat)
                .toArray(String[]::new);
        classes()
            .that()
            .resideInAPackage(INTERNAL + name)
            .should()
            .onlyDependOnClassesThat(
                resideInAnyPackage(allowed)
                    .or(resideInAnyPackage("java..", "com.sun.jna..", "org.jspecify.."))
                    .or(
                        belongToAnyOf(
                            DType.class,
                            Device.class,
                            Extent.class,
                            MXNetException.class,
                            NativeBundle.class,
                            Shape.class,
                            StorageType.class,
                            Trait.class)))
            .check(RUNTIME);
      }
    }
  }

  @Test
  void everyPackageHasItsPlaceAndAtMost25Files() {
    Map<String, Long> files =
        RUNTIME.stream()
            .filter(JavaClass::isTopLevelClass)
            .collect(groupingBy(JavaClass::getPackageName, counting()));

    assertThat(files.keySet())
        .containsExactlyElementsIn(
            Stream.concat(
                    Stream.of(FACE), LAYERS.stream().flatMap(List::stream).map(INTERNAL::concat))
                .toList());
    files.forEach((name, count) -> assertWithMessage(name).that(count).isAtMost(25));
  }

  @Test
  void nativeMethodsAreOfTheCApiOrOfTheLoader() {
    methods()
        .that()
        .haveModifier(JavaModifier.NATIVE)
        .and()
        .haveNameNotMatching("dl(open|sym|error)")
        .should()
        .beDeclaredInClassesThat()
        .resideInAPackage(INTERNAL + "c")
        .check(RUNTIME);
  }

  @Test
  void onlyTheFaceUsesTheDoor() {
    noClasses()
        .that()
        .resideOutsideOfPackages(FACE)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Door.class)
        .check(RUNTIME);
  }
}
