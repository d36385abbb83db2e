package dev.typedmx.codegen.spec;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeStringTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          NDArray-or-Symbol[]                      | NDArray-or-Symbol[] |        | true
          Symbol or Symbol[]                       | Symbol or Symbol[]  |        | true
          int (non-negative), required             | int (non-negative)  |        | false
          Shape(tuple), optional, default=[]       | Shape(tuple)        | []     | false
          , optional, default=None                 | ``                  | None   | false
          string, optional, default=''             | string              | ``     | false
          {None, 'a'},optional, default='None'     | {None, 'a'}         | None   | false
          tuple of <float>, optional, default=[1,2] | tuple of <float>   | [1,2]  | false
          """)
  void splitsTheLibrarysForms(String text, String base, String defaultValue, boolean input) {
    TypeString type = TypeString.parse(text);

    assertThat(type.base()).isEqualTo(base);
    assertThat(type.defaultValue()).isEqualTo(Optional.ofNullable(defaultValue));
    assertThat(type.isInput()).isEqualTo(input);
  }

  @Test
  void bothNonesMeanUnsetAndAreNoMembers() {
    assertThat(TypeString.parse("{None, 'None', 'a', 'null'}, required").members())
        .containsExactly("a", "null")
        .inOrder();
  }

  @Test
  void aMalformedEnumHasNoMembers() {
    assertThat(TypeString.parse("{'a', b}, required").members()).isEmpty();
  }

  @Property(seed = "1", tries = 500)
  void anyTextComesBackWhole(@ForAll("texts") String text) {
    assertThat(TypeString.parse(text).text()).isEqualTo(text);
  }

  @Property(seed = "2", tries = 500)
  void membersAndDefaultsSurviveWhateverTheyHold(
      @ForAll("members") List<String> members, @ForAll("texts") String value) {
    String base =
        members.stream().map(member -> "'" + member + "'").collect(joining(", ", "{", "}"));

    TypeString type = TypeString.parse(base + ",optional, default='" + value + "'");

    assertThat(type.members()).isEqualTo(members);
    assertThat(type.defaultValue()).hasValue(value);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "int",
            ", required",
            ", optional, default=",
            ",",
            "'",
            "{",
            "}",
            " ",
            "\n",
            "None",
            "[]")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<List<String>> members() {
    return texts().map(text -> "m" + text.replace("'", "")).list().ofMinSize(1).ofMaxSize(4);
  }
}
