package dev.typedmx.codegen.prose;

import java.util.List;
import java.util.regex.Pattern;

/** Restates a guard's rule, which is in a part of Python, with Java's accessors and in words. */
public final class Conditions {
  private record Step(Pattern python, String java) {
    Step(String python, String java) {
      this(Pattern.compile(python), java);
    }
  }

  private static final String ARRAY = "(\\w++(?:\\[[^\\[\\]]++])?)";
  private static final String INDEX = "([^\\[\\]:]++)";

  /** In order: an index may hold another, and {@code in} is also a word of {@code for}. */
  private static final List<Step> STEPS =
      List.of(
          new Step(" for (\\w+) in range\\((.*?)\\)(?= \\(where |$)", ", for each $1 below $2"),
          new Step(" for (\\w+) in ", ", for each $1 of "),
          new Step(" not in \\(", " is none of ("),
          new Step(" in \\(", " is one of ("),
          new Step("\\.shape\\[" + INDEX + "]", ".shape().get($1)"),
          new Step(ARRAY + "\\.values\\[:, " + INDEX + "]", "(each of column $2 of $1)"),
          new Step(ARRAY + "\\.values\\b", "(each of $1)"),
          new Step("([\\w.]++)\\[" + INDEX + ":]", "($1 from $2 on)"),
          new Step("([\\w.]++)\\[:" + INDEX + "]", "($1 before $2)"),
          new Step("\\.(shape|dtype)\\b(?!\\()", ".$1()"),
          new Step("\\.(ndim|size)\\b", ".shape().$1()"),
          new Step("\\.stype\\b", ".storageType()"),
          new Step("\\bnot " + ARRAY + "\\.(recorded|floating)\\b", "$1 is not $2"),
          new Step("\\.(recorded|floating)\\b", " is $1"),
          new Step("\\bnot given\\((\\w+)\\)", "$1 is not set"),
          new Step("\\bgiven\\((\\w+)\\)", "$1 is set"),
          new Step("\\blen\\(", "length("),
          new Step(" // ", " / "));

  private Conditions() {}

  /** A rule, whose arguments may have either their native names or Java's. */
  public static String inJava(String rule) {
    String text = rule;
    for (Step step : STEPS) {
      text = step.python().matcher(text).replaceAll(step.java());
    }
    return text;
  }
}
