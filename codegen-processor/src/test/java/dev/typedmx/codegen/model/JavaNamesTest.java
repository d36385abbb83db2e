package dev.typedmx.codegen.model;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Locale;
import javax.lang.model.SourceVersion;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LowerChars;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaNamesTest {
  @ParameterizedTest
  @CsvSource({
    "num_filter, numFilter, NumFilter, NUM_FILTER",
    "CTCLoss, ctcLoss, CtcLoss, CTC_LOSS",
    "L2Normalization, l2Normalization, L2Normalization, L2_NORMALIZATION",
    "atleast_1d, atleast1d, Atleast1d, ATLEAST_1D",
    "NCHW, nchw, Nchw, NCHW",
    "default, default_, Default, DEFAULT",
    "var, var, Var, VAR",
    "wait, wait_, Wait, WAIT",
    "3d, _3d, _3d, _3D",
  })
  void followsJavasConventions(String text, String member, String type, String constant) {
    assertThat(JavaNames.member(text)).isEqualTo(member);
    assertThat(JavaNames.type(text)).isEqualTo(type);
    assertThat(JavaNames.constant(text)).isEqualTo(constant);
  }

  @Property(seed = "3")
  void anyTextGivesAnIdentifierOrNothing(@ForAll String text) {
    for (String name :
        List.of(JavaNames.member(text), JavaNames.type(text), JavaNames.constant(text))) {
      assertThat(SourceVersion.isName(name)).isEqualTo(text.matches("(?s).*[A-Za-z0-9].*"));
    }
  }

  @Property(seed = "4")
  void noLetterOrDigitIsLost(@ForAll @AlphaChars @NumericChars @Chars({'_', '-'}) String text) {
    String bare = text.replaceAll("[_-]", "").toLowerCase(Locale.ROOT);

    assertThat(JavaNames.member(text).replace("_", "").toLowerCase(Locale.ROOT)).isEqualTo(bare);
  }

  @Property(seed = "5")
  void snakeCaseAndCamelCaseGiveOneName(
      @ForAll @Size(min = 1, max = 4)
          List<@LowerChars @StringLength(min = 2, max = 6) String> words) {
    String snake = String.join("_", words);

    assertThat(JavaNames.member(JavaNames.type(snake))).isEqualTo(JavaNames.member(snake));
  }
}
