package dev.typedmx.codegen.symbol;

import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;

/**
 * Names the parameters of a method, or the components of a record, legally and apart.
 *
 * <ul>
 *   <li>The input {@code im_info} is {@code imInfo}, and an output of the node {@code box_pred} is
 *       {@code boxPred}.
 *   <li>{@code class}, {@code mx} and {@code 3d} are {@code class_}, {@code mx_} and {@code _3d}.
 *   <li>A name with no ASCII letter or digit, or with over 100 of them, is {@code input} or {@code
 *       output}.
 *   <li>Several that would share a name each get their position: {@code split_0}, {@code split_1}.
 *   <li>A name that the annotation chooses must start with a small letter.
 * </ul>
 */
final class MemberNames {
  private static final int MAX_LENGTH = 100;

  /** What no component may be called, the scope's parameter, and the roots of qualified names. */
  private static final Set<String> RESERVED =
      Set.of(
          "clone",
          "dev",
          "finalize",
          "getClass",
          "hashCode",
          "java",
          "mx",
          "notify",
          "notifyAll",
          "toString",
          "wait");

  /** A name in the graph, and the Java name that the annotation chose for it, if any. */
  record Wish(String graphName, Optional<String> chosen) {}

  private MemberNames() {}

  /**
   * A name for each wish. Only one that the user chose can be an error.
   *
   * @param kind "input" or "output"
   */
  static List<String> assign(String kind, List<Wish> wishes, Report report) {
    Set<String> taken = new HashSet<>();
    for (Wish wish : wishes) {
      wish.chosen().ifPresent(name -> claim(name, taken, ModelRequest.where(kind + "s"), report));
    }
    List<String> plain =
        wishes.stream().map(w -> w.chosen().orElseGet(() -> derive(w.graphName(), kind))).toList();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < wishes.size(); i++) {
      String name = plain.get(i);
      if (wishes.get(i).chosen().isEmpty()) {
        name += Collections.frequency(plain, name) > 1 ? "_" + i : "";
        while (RESERVED.contains(name) || !taken.add(name)) {
          name += "_";
        }
      }
      names.add(name);
    }
    return names;
  }

  private static void claim(String name, Set<String> taken, String where, Report report) {
    String quoted = '"' + name + '"';
    if (!name.matches("[a-z]\\w*") || name.length() > MAX_LENGTH) {
      String fix = "a small letter, then letters and digits, " + MAX_LENGTH + " at most";
      report.add(where, Problem.WRONG_FIELD, quoted + ", which is no name for a variable", fix);
    } else if (SourceVersion.isKeyword(name) || RESERVED.contains(name)) {
      report.add(where, Problem.WRONG_FIELD, quoted + ", which is reserved", "another name");
    } else if (!taken.add(name)) {
      report.add(where, Problem.REPEATED, quoted);
    }
  }

  private static String derive(String graphName, String fallback) {
    String unaccented =
        Normalizer.normalize(graphName, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    String name = JavaNames.member(unaccented);
    return name.isEmpty() || name.length() > MAX_LENGTH ? fallback : name;
  }
}
