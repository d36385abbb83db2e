package dev.typedmx.api.programs;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.route.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a worker is asked: to examine a program, or else to draw the one with an index first.
 *
 * @param announces whether to tell the program before each call, so that a death leaves it known
 */
record Request(long index, @Nullable Program program, List<Route> routes, boolean announces) {
  static Request of(Program program, Route route) {
    return new Request(0, program, List.of(route), false);
  }
}
