package dev.typedmx.internal.api.help;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.typedmx.internal.api.NearNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Answers {@code MX.help}, from the processor's index and from the classes themselves. */
public final class Help {
  private static final int DESCRIBED = 6;
  private static final int NAMED = 30;

  private final List<HelpEntry> entries = new ArrayList<>(HelpEntry.generated());

  /**
   * Makes one that also knows some hand-written classes.
   *
   * @param receivers each of those, by what a program calls an instance
   */
  public Help(Map<String, Class<?>> receivers) {
    new TreeMap<>(receivers)
        .forEach((receiver, type) -> HelpEntry.of(type, receiver).forEach(entries::add));
  }

  /**
   * {@return what {@code MX.help} returns}
   *
   * @param name as the user wrote it
   */
  public String about(String name) {
    String query = name.strip().replaceAll("\\([^()]*\\)", "").replaceFirst("^mxnet\\.", "mx.");
    List<HelpEntry> found = find(query);
    if (found.isEmpty()) {
      return miss(query);
    }
    if (!isInJshell()) {
      return listing(found);
    }
    // jshell would show the listing's line breaks as escapes, and cut out its middle.
    System.out.println(listing(found));
    return found.size() + (found.size() == 1 ? " match for '" : " matches for '") + query + "'";
  }

  private static boolean isInJshell() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith("jdk.jshell.")));
  }

  /** The best first. Summaries are searched only if no name fits. */
  private List<HelpEntry> find(String query) {
    TreeMap<Match, List<HelpEntry>> ranked =
        entries.stream().collect(groupingBy(e -> Match.of(e, query), TreeMap::new, toList()));
    Match last = ranked.firstKey() == Match.SUMMARY ? Match.NONE : Match.SUMMARY;
    return ranked.headMap(last).values().stream().flatMap(List::stream).toList();
  }

  private static String listing(List<HelpEntry> found) {
    List<HelpEntry> described =
        Stream.concat(Stream.of(found.get(0)), found.stream().skip(1).filter(e -> !e.isMinor()))
            .limit(DESCRIBED)
            .toList();
    List<String> others =
        found.stream().filter(entry -> !described.contains(entry)).map(HelpEntry::route).toList();
    String names =
        others.stream().limit(NAMED).collect(joining(", "))
            + (others.size() > NAMED ? " and " + (others.size() - NAMED) + " more" : "");
    return (described.stream().map(EntryText::of).collect(joining("\n"))
            + (others.isEmpty() ? "" : "\nAlso:\n" + EntryText.indented("", names)))
        .stripTrailing();
  }

  private String miss(String query) {
    List<String> near =
        NearNames.of(
            query,
            entries.stream()
                .flatMap(e -> Stream.concat(e.javaNames().stream(), e.otherNames().stream()))
                .toList());
    return "No method matches '"
        + query
        + "'. "
        + (near.isEmpty()
            ? "Give a native, Python or Java name, or a part of one, such as conv or mx.np.sum."
            : "Did you mean " + String.join(", ", near) + "?");
  }
}
