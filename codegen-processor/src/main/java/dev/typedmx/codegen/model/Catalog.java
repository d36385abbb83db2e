package dev.typedmx.codegen.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How a reader finds the methods, and chooses among them.
 *
 * @param listings by each method's route
 */
public record Catalog(List<Topic> topics, Map<String, Listing> listings) {
  /** A heading to browse by. Its description is reStructuredText. */
  public record Topic(String title, String description) {
    /** Its anchor on the page of topics. */
    public String id() {
      return title.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d]+", "-");
    }
  }

  /** A labelled paragraph of reStructuredText. */
  public record Remark(String label, String text) {}

  /**
   * The place of the methods of one name.
   *
   * @param rank the lower, the more everyday they are
   * @param preferred what to use in their place
   */
  public record Listing(
      Optional<Topic> topic, int rank, Optional<Method> preferred, List<Remark> remarks) {}

  public Listing of(Method method) {
    return requireNonNull(listings.get(method.route()));
  }
}
