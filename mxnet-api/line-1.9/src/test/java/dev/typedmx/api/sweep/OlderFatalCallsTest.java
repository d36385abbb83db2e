package dev.typedmx.api.sweep;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.OnlyOn;
import java.util.Iterator;
import org.junit.jupiter.api.Test;

/** Makes, in a child JVM, the calls that kill only an unguarded 1.9.1. */
@OnlyOn(line = "1.9", because = "2.0 survives these calls")
class OlderFatalCallsTest {
  @Test
  void eachIsRefusedWithARule() throws Exception {
    Options known = Options.parse("--replay=line-1.9/src/test/resources/fatal-calls.jsonl");
    int count = 0;
    try (Child child = new Child(Route.INVOKE, known)) {
      for (Iterator<Trial> calls = Sweep.trials(known); calls.hasNext(); count++) {
        Trial call = calls.next();
        assertWithMessage("%s", call.toJson())
            .that(child.run(call).detail())
            .startsWith(call.op() + " needs ");
      }
    }
    assertThat(count).isAtLeast(25);
  }
}
