package dev.typedmx.internal.symbol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The rule that tells inputs from weights, which a file lists alike, as variables. The first case
 * that fits a variable decides:
 *
 * <ul>
 *   <li>No output depends on it, or only as the label of {@code SoftmaxOutput}, {@code SVMOutput}
 *       or a regression output: left out
 *   <li>{@code mx.trace} marked it as an input: an input
 *   <li>It has {@code __lr_mult__}, {@code __wd_mult__} and {@code __shape__}, as a weight from
 *       Gluon or {@code mx.trace} does: a weight
 *   <li>{@code data}, {@code data0}, {@code data1} and so on: an input
 *   <li>It is a recurrent cell's {@code i2h} or {@code h2h} weight or bias, or a layer takes it as
 *       a weight or a statistic: a weight
 *   <li>It has {@code __init__}, {@code __lr_mult__} or {@code __wd_mult__}: likely a weight
 *   <li>Its name's last word is {@code weight}, {@code bias}, {@code gamma}, {@code beta} or {@code
 *       parameters}, or it is a moving or running statistic: likely a weight
 *   <li>Any other: an input
 * </ul>
 *
 * <p>Loading has more to go by. Only then is it known what each layer takes, and which arrays were
 * saved. A variable with a saved array is a weight, a likely weight without one is an input, and a
 * weight without one is an error.
 */
public enum Role {
  /** Nothing says that it is a weight. It is an input, unless an array was saved for it. */
  INPUT,
  /** It looks like a weight. It is one, unless the saved arrays turn out to lack it. */
  LIKELY_WEIGHT,
  /** The saved arrays must have it. */
  WEIGHT;

  /** The note on the inputs of a traced graph. */
  public static final String TRACED = "__traced__";

  /** The note on a variable that holds an array that a traced function used. */
  public static final String CONSTANT = "__constant__";

  private static final List<String> GLUON_NOTES =
      List.of("__lr_mult__", "__wd_mult__", "__shape__");
  // An attribute scope puts these on the data too, so one alone proves nothing.
  private static final List<String> TRAINING_NOTES =
      List.of("__init__", "__lr_mult__", "__wd_mult__");
  // Not "data", "state" and the like, which a caller may well provide.
  private static final Set<String> LEARNED_INPUTS =
      Set.of("weight", "bias", "gamma", "beta", "parameters");
  // Recurrent cells join their weights before an operator takes them.
  private static final Pattern CELL_WEIGHT = Pattern.compile(".*[ih]2h_(weight|bias)");
  private static final Pattern DATA = Pattern.compile("data\\d*");
  // The symbol API names a weight after its use, and quantization adds to that.
  private static final Pattern WEIGHT_NAME =
      Pattern.compile(
          "(^|[_.])(weight|bias|gamma|beta|parameters|(moving|running)_(mean|var|inv_var|avg))\\d*"
              + "(_quantize)?(_min|_max)?$");

  /**
   * The role of each variable that inference reads, in the graph's order. Where nodes have their
   * signatures, those tell of more weights.
   */
  public static Map<String, Role> of(Graph graph) {
    Graph served = LossHeads.withoutLabels(graph);
    Set<String> learned = served.overwritten();
    for (Node node : served.nodes()) {
      for (int i = 0; i < node.inputs().size(); i++) {
        Node input = node.inputs().get(i).node();
        if (input.isVariable() && LEARNED_INPUTS.contains(node.signature().input(i))) {
          learned.add(input.name());
        }
      }
    }
    Map<String, Role> roles = new LinkedHashMap<>();
    served.variables().forEach((name, node) -> roles.put(name, of(node, learned.contains(name))));
    return roles;
  }

  private static Role of(Node variable, boolean learned) {
    Set<String> notes = variable.attributes().keySet();
    if (notes.contains(TRACED)) {
      return INPUT;
    } else if (notes.contains(CONSTANT) || notes.containsAll(GLUON_NOTES)) {
      return WEIGHT;
    } else if (isData(variable.name())) {
      return INPUT;
    } else if (learned || CELL_WEIGHT.matcher(variable.name()).matches()) {
      return WEIGHT;
    }
    return TRAINING_NOTES.stream().anyMatch(notes::contains)
            || WEIGHT_NAME.matcher(variable.name()).find()
        ? LIKELY_WEIGHT
        : INPUT;
  }

  /** Whether a name is one that Gluon gives to the arguments of a block. */
  public static boolean isData(String name) {
    return DATA.matcher(name).matches();
  }
}
