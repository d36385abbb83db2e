package dev.typedmx.api.numpy;

import dev.typedmx.api.rules.Proof;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Holds the shape rules of {@code np()} to what its methods do, with every overload and option. */
final class NumpyRulesTest {
  @Test
  void eachRecordedCallGivesWhatItsRuleSays() throws IOException {
    Proof proof = new Proof();
    RecordedCall.readAll().forEach(call -> ChangedCalls.observe(call).forEach(proof::add));
    proof.assertSound("NumPy's calls", 80);
  }

  @Test
  void aRuleObjectsToAChangedCallOnlyIfItFails() throws IOException {
    Proof proof = new Proof();
    ChangedCalls changes = new ChangedCalls(Long.getLong("typedmx.seed", 1));
    for (int round = Integer.getInteger("typedmx.rounds", 1); round > 0; round--) {
      RecordedCall.readAll()
          .forEach(call -> ChangedCalls.observe(changes.changed(call)).forEach(proof::add));
    }
    proof.assertSound("NumPy's calls, changed", 80);
  }
}
