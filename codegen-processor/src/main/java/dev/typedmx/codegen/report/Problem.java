package dev.typedmx.codegen.report;

import java.util.Locale;

/** Each kind of problem, with its wording. The lower-case name is a tag to search for. */
public enum Problem {
  MISSING_SPEC(
      "no such file; looked in %s",
      "make it with the dumper: mvn exec:java -Dexec.mainClass=dev.typedmx.dumper.Main"
          + " -Dexec.args='--output %s' (with dev.typedmx:op-spec-dumper as a dependency, and"
          + " --plugin LIBRARY for your own operators), or"
          + " point -Atypedmx.dir at the folder that holds it"),
  MISSING_OVERRIDES(
      "no such file; looked in %s",
      "write %s, starting from {\"format\": 1}, or take it out of @GenerateApi"),
  MISSING_SYMBOL(
      "no such file; looked in %s",
      "export the model to %s (net.export(prefix) in Python, model.export(prefix, epoch) in Java),"
          + " or point -Atypedmx.dir at the folder that holds it"),
  BAD_GRAPH("%s", "%s"),
  BAD_ARRAY_TYPE("the type of %s is malformed: %s", "write one such as float32[batch, 3, ?, ?]"),
  REFUSED_INPUT(
      "the graph cannot take %s: %s",
      "declare what the model takes; a name stands for every size, and ? for some size"),
  UNREADABLE("cannot be read: %s", "check the file and its permissions"),
  NOT_JSON("is not valid JSON: %s", "mend the text there, and save it as UTF-8"),
  FORMAT("has format %s, and this processor reads format %s", "%s"),
  MISSING_FIELD("has no \"%s\"", "add it, as %s"),
  WRONG_FIELD("is %s", "write %s"),
  UNKNOWN_FIELD("has the unknown field \"%s\"", "%s"),
  CONFLICT("gives both \"%s\" and \"%s\"", "keep one"),
  REPEATED("%s appears twice", "remove one"),
  NO_MATCH("\"%s\" matches no %s", "%s"),
  SELECTS_NOTHING("selects nothing, though each pattern has a match", "widen or remove it"),
  NO_NAMESPACE(
      "belongs to no namespace", "give a namespace its prefix, or give it a \"namespace\""),
  UNKNOWN_TYPE(
      "has the type \"%s\", which names no Java type",
      "give it one in an override: \"arguments\": {\"%s\": {\"type\": \"int\"}}"),
  BAD_TYPE(
      "has the type \"%s\", which is none that an argument can have",
      "write one of NDArray, NDArray[], boolean, int, long, float, double, string, path,"
          + " Shape(tuple), tuple of <long>, tuple of <double>; or give it \"choices\""),
  DECLARED_TWICE(
      "%s has an argument of this name already", "change that one under \"arguments\" instead"),
  UNSENDABLE("%s cannot be given %s", "%s"),
  BAD_VALUE("cannot take the value \"%s\"", "use %s"),
  BAD_RULE("for %s, the rule %s", "%s"),
  NO_OVERLOAD(
      "no method that it selects takes (%s)",
      "pass literals, constants and variables of \"given\", of the types that one overload has"),
  BAD_EXAMPLE("%s", "mend the call, or the types in \"given\"; two names are two sizes"),
  UNSUPPLIED(
      "\"positional\" leaves out %s, which %s requires",
      "list it there, or give it a \"value\" or a \"default\""),
  NOT_TEXT("the option %s cannot be sent as text", "list it in \"typed\""),
  OPERATOR_BUILDER("gives a builder to the %s %s", "remove it, since that has methods"),
  BAD_NAME("\"%s\" makes no Java name", "give it a \"name\" in an override"),
  CLASH("%s would stand for both %s and %s", "%s in an override"),
  BAD_TYPE_NAME(
      "\"%s\" is no name for a class", "start it with a capital, and use letters and digits"),
  UNWRITABLE("cannot be written: %s", "%s");

  private final String what;
  private final String fix;

  Problem(String what, String fix) {
    this.what = what;
    this.fix = fix;
  }

  String describe(String where, Object... details) {
    String tag = name().toLowerCase(Locale.ROOT).replace('_', '-');
    String text = String.format(Locale.ROOT, what + ". Fix: " + fix + ".", details);
    return "[typedmx:" + tag + "] " + where + ": " + text;
  }
}
