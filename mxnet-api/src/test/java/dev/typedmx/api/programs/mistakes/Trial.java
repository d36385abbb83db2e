package dev.typedmx.api.programs.mistakes;

import dev.typedmx.api.programs.form.Program;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program, and what happened when it ran.
 *
 * @param index the number of the program that it is, or that it was made from
 * @param mutation null for the program as it was drawn
 * @param types the real type of each result that was made, by id
 * @param failure null if it ran to its end
 */
record Trial(
    long index,
    @Nullable Mutation mutation,
    Program program,
    Map<Integer, String> types,
    @Nullable Failure failure) {
  /**
   * A call that threw.
   *
   * @param step its position among the program's calls
   * @param always whether it also fails with other values in arrays of the same types
   */
  record Failure(int step, String message, boolean always) {}
}
