package dev.typedmx.codegen.rules;

/**
 * The kinds of line in a {@code @ShapeRule}. A line is its kind's name and then fields, with tabs
 * between them. A line of an unknown kind, as a later version may write, makes the rule say
 * nothing.
 */
public enum Line {
  /** The method's name; or an operator's, and then its aliases. */
  NAME,
  /** An argument by position: key, Java name, {@link Kind}, slot, then keys and texts to send. */
  TAKES,
  /** A setter, likewise. */
  OPTION,
  /** The place of the argument that the method returns. */
  RETURNS,
  /** Key and place of an input that the operator declares, and that is no argument by that key. */
  PLACE,
  /** Key and text of the library's default. */
  DEFAULT,
  /** Key and text that the method sends unless an argument replaces it. */
  PRESET,
  /** Key of a parameter, and of the list whose length it is. */
  COUNT,
  /** Key, an enum's constant in lower case, and the text for it, where that is another. */
  CHOICE,
  /** Head and body of a definition. */
  LET,
  /** Tag, claim and wording of what a call needs. */
  NEED,
  /** The same, from a guard. */
  GUARD,
  /** The next result's shape. The last such line holds for the remaining results too. */
  SHAPE,
  /** The same for dtypes. */
  DTYPE,
  /** How many results there are, if the method does not return one array. */
  RESULTS;

  /** How a Java value becomes an argument. */
  public enum Kind {
    ARRAY,
    ARRAYS,
    TUPLE,
    /** Laid end to end. A row that is no pair is not followed. */
    PAIRS,
    WHOLE,
    NEGATED,
    PLAIN
  }

  public String with(Object... fields) {
    StringBuilder line = new StringBuilder(name());
    for (Object field : fields) {
      line.append('\t').append(field.toString().replace('\t', ' '));
    }
    return line.toString();
  }
}
