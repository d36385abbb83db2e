package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toSet;

import dev.typedmx.codegen.model.Catalog;
import dev.typedmx.codegen.model.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  private static final Map<String, Catalog.Listing> LISTINGS = ApiModel.API.catalog().listings();

  @Test
  void everyMethodHasADescribedTopic() {
    assertThat(
            LISTINGS.keySet().stream()
                .filter(
                    route ->
                        LISTINGS
                            .get(route)
                            .topic()
                            .filter(t -> !t.description().isEmpty())
                            .isEmpty()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "np().zeros, Creating,",
    "nd().reshape, Shaping, np().reshape",
    "nd().broadcastAdd, Maths, np().add",
    "nd().gamma, Maths, npx().gamma",
    "nd().random().gamma, Random, np().random().gamma",
    "nd().sum, Reductions, np().sum",
    "nd().linalgGemm, Linear algebra, nd().linalg().gemm",
    "nd().convolution, Neural networks, npx().convolution",
    "npx().convolution, Neural networks,",
    "npx().topkValues, Indexing and sorting,",
    "nd().image().resize, Images, npx().image().resize",
    "npx().multiboxPrior, Boxes,",
    "nd().sparse().dot, Sparse,"
  })
  void aMethodHasItsTopicAndWhatToUseInItsPlace(String route, String topic, String preferred) {
    Catalog.Listing listing = LISTINGS.get(route);

    assertThat(listing.topic().orElseThrow().title()).isEqualTo(topic);
    assertThat(listing.preferred().map(Method::route).orElse(null)).isEqualTo(preferred);
  }

  @Test
  void whatIsPreferredIsTheLastWord() {
    assertThat(
            LISTINGS.keySet().stream()
                .filter(
                    route ->
                        LISTINGS
                            .get(route)
                            .preferred()
                            .flatMap(best -> LISTINGS.get(best.route()).preferred())
                            .isPresent()))
        .isEmpty();
  }

  @Test
  @OnlyOn(line = "2.0", because = "Its entries are those that speak of the other line")
  void anEntrySaysThatTheOlderLineLacksItJustIfItDoes() throws IOException, ClassNotFoundException {
    List<String> changes =
        Files.readAllLines(Path.of("line-1.9/src/test/resources/public-signatures.diff"));
    Set<String> older =
        new TreeSet<>(Files.readAllLines(Path.of("src/test/resources/public-signatures.txt")));
    Set<String> newer = methodNames(older);
    changes.stream().filter(l -> l.startsWith("-")).forEach(l -> older.remove(l.substring(1)));
    changes.stream().filter(l -> l.startsWith("+")).forEach(l -> older.add(l.substring(1)));
    Set<String> kept = methodNames(older);
    Map<String, Class<?>> classes = ApiModel.namespaceClasses();
    Set<String> wrong = new TreeSet<>();
    LISTINGS.forEach(
        (route, listing) -> {
          int dot = route.lastIndexOf('.');
          String name =
              classes.get(route.substring(0, dot)).getSimpleName() + " " + route.substring(dot + 1);
          boolean said =
              listing.remarks().stream().anyMatch(r -> r.text().startsWith("Lacks this method"));
          if (newer.contains(name) && said == kept.contains(name)) {
            wrong.add(route);
          }
        });

    assertThat(newer).contains("Npx boxNms");
    assertThat(wrong).isEmpty();
  }

  private static Set<String> methodNames(Set<String> signatures) {
    return signatures.stream()
        .map(line -> line.replaceFirst(" <[^(]*> ", " ").replaceFirst("\\(.*", ""))
        .collect(toSet());
  }
}
