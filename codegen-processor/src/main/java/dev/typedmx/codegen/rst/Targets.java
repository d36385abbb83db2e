package dev.typedmx.codegen.rst;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The web addresses that a document names with {@code .. _name: address}. */
final class Targets {
  private static final Pattern TARGET = Pattern.compile(" *+\\.\\. _([^:]++): ++(\\S++)");
  private static final Pattern REFERENCE =
      Pattern.compile("`([^`]++)`_|(?<!\\w)([A-Za-z\\d]++)_(?!\\w)");

  private final Map<String, String> urls = new HashMap<>();

  Targets(List<String> lines) {
    Set<String> used =
        REFERENCE
            .matcher(String.join(" ", lines))
            .results()
            .map(found -> key(found.group(found.group(1) == null ? 2 : 1)))
            .collect(Collectors.toSet());
    for (String line : lines) {
      Matcher target = TARGET.matcher(line);
      if (target.matches() && used.contains(key(target.group(1)))) {
        webAddress(target.group(2)).ifPresent(url -> urls.put(key(target.group(1)), url));
      }
    }
  }

  /** The address in a form that is safe in a comment, if it is a well-formed http or https one. */
  static Optional<String> webAddress(String text) {
    if (!text.matches("https?://[!-~]++")) {
      return Optional.empty();
    }
    try {
      URI uri = new URI(text);
      return uri.getHost() == null || uri.getRawUserInfo() != null
          ? Optional.empty()
          : Optional.of(text.replace("*", "%2A").replace("@", "%40"));
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }

  Optional<String> url(String name) {
    return Optional.ofNullable(urls.get(key(name)));
  }

  /** Tells whether a line only gives the address of a link that appears elsewhere. */
  boolean isUsedTarget(String line) {
    Matcher target = TARGET.matcher(line);
    return target.matches() && url(target.group(1)).isPresent();
  }

  private static String key(String name) {
    return name.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
  }
}
