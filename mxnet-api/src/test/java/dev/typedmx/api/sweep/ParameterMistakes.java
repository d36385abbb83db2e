package dev.typedmx.api.sweep;

import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Unusual values for each declared parameter, whether or not the call gives it. */
final class ParameterMistakes {
  // The square of 65536 is 0 in 32 bits.
  private static final List<String> INTEGERS =
      List.of("0", "1", "2", "7", "-1", "-2", "65536", "2147483647", "-2147483648");
  private static final List<String> REALS =
      List.of("0", "-1", "0.001", "7", "1e-30", "1e9", "-1e9", "1e30", "NaN", "Infinity");
  private static final List<String> ITEMS = List.of("0", "-1", "7", "65536", "2147483647");
  private static final String HUGE_LONG = Long.toString(1L << 62);
  private static final Pattern ITEM = Pattern.compile("[^()\\[\\],\\s]+");
  private static final Pattern AXIS = Pattern.compile("(?i)ax[ie]s|^dim|source|destination");

  private final Mistakes to;
  private final Trial call;
  private final String key;

  private ParameterMistakes(Mistakes to, Trial call, String key) {
    this.to = to;
    this.call = call;
    this.key = key;
  }

  static void add(Mistakes to, Trial call, Declaration operator) {
    for (NativeArgument argument : operator.arguments()) {
      if (!argument.type().isInput()) {
        new ParameterMistakes(to, call, argument.name()).addFor(argument.type());
      }
    }
    to.add("training mode", "", call::inOtherMode);
  }

  private void addFor(TypeString type) {
    String base = type.base();
    to.add("parameter " + key, "left out", () -> call.withoutParam(key));
    set(List.of("None", ""));
    if (base.startsWith("{")) {
      set(type.members());
    } else if (base.startsWith("boolean")) {
      set(List.of("true", "false"));
    } else if (base.startsWith("int") || base.startsWith("long")) {
      addIntegers(base.startsWith("long"));
    } else if (base.startsWith("Shape") || base.startsWith("tuple")) {
      addTuples();
    } else if (base.isEmpty()) {
      // The library has no name for some types, nearly all of them one of these two.
      addIntegers(true);
      addTuples();
    } else if (base.equals("string")) {
      addTexts();
    } else {
      set(REALS);
    }
  }

  private void addIntegers(boolean wide) {
    set(INTEGERS);
    if (wide) {
      set(List.of(HUGE_LONG));
    }
    if (AXIS.matcher(key).find()) {
      set("last axis", "" + (call.rank() - 1));
      set("past the axes", "" + call.rank());
      set("before the axes", "" + (-call.rank() - 1));
    }
  }

  private void addTuples() {
    set(List.of("()", "(0,)", "(1,)", "(-1,)", "(" + HUGE_LONG + ",)", "(4294967296,4294967296)"));
    String text = tupleToChange();
    List<MatchResult> places = ITEM.matcher(text).results().toList();
    List<String> items = places.stream().map(MatchResult::group).toList();
    // Replacing within the text keeps the nesting of a tuple of pairs.
    for (String value : ITEMS) {
      set("all " + value, ITEM.matcher(text).replaceAll(value));
      set("first " + value, replace(text, places.get(0), value));
      set("last " + value, replace(text, places.get(places.size() - 1), value));
    }
    set("all 1", ITEM.matcher(text).replaceAll("1"));
    set("first None", replace(text, places.get(0), "None"));
    set("shorter", tuple(items.subList(1, items.size())));
    List<String> changed = new ArrayList<>(items);
    Collections.reverse(changed);
    set("reversed", tuple(changed));
    set("longer", text.replaceFirst("(\\([^()]*\\)|[^()\\[\\],\\s]+),?\\s*[)\\]]$", "$1,$1)"));
    set("long", tuple(Collections.nCopies(12, "1")));
    if (AXIS.matcher(key).find()) {
      set("past the axes", replace(text, places.get(0), "" + call.rank()));
      set("before the axes", replace(text, places.get(0), "" + (-call.rank() - 1)));
      set("repeated", "(0,0)");
      set("repeated from the end", "(-1," + (call.rank() - 1) + ")");
    }
  }

  /** The value given, or else ones: as many as another tuple has, or as the input has axes. */
  private String tupleToChange() {
    String given = call.params().getOrDefault(key, "None");
    if (!given.equals("None") && ITEM.matcher(given).find()) {
      return given.startsWith("(") || given.startsWith("[") ? given : "(" + given + ",)";
    }
    long length =
        call.params().values().stream()
            .filter(value -> value.startsWith("("))
            .mapToLong(value -> ITEM.matcher(value).results().count())
            .findFirst()
            .orElse(call.rank());
    return tuple(Collections.nCopies((int) Math.max(1, length), "1"));
  }

  private void addTexts() {
    set(key.equals("ctx") ? List.of("gpu(0)", "cpu(7)", "cpu(-1)") : List.of("other"));
    String given = call.params().getOrDefault(key, "");
    if (!given.isEmpty()) {
      set("without its start", given.substring(1));
      set("without its end", given.substring(0, given.length() - 1));
      set("start doubled", given.charAt(0) + given);
      set("end doubled", given + given.charAt(given.length() - 1));
    }
  }

  private void set(List<String> values) {
    values.forEach(value -> set(value, value));
  }

  private void set(String variant, String value) {
    to.add("parameter " + key, variant, () -> call.withParam(key, value));
  }

  private static String replace(String text, MatchResult place, String value) {
    return text.substring(0, place.start()) + value + text.substring(place.end());
  }

  private static String tuple(List<String> items) {
    return "(" + String.join(",", items) + (items.size() == 1 ? ",)" : ")");
  }
}
