package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokenFilesTest {
  @TempDir Path folder;

  @Test
  void allFaultsOfAllFilesComeInOneRun() {
    List<String> errors =
        new Generation(folder)
            .spec(
                Generation.specOf(
                    """
                    {"name": "whisk", "arguments": [{"name": "speed", "type": "rpm, required"}]},
                    {"name": "fold", "arguments": [{"name": "times"}]},
                    {"arguments": []}
                    """))
            .overrides(Generation.overridesOf("{\"names\": [\"wisk\"], \"why\": \"A typo.\"}"))
            .overrides(Generation.overridesOf("{\"names\": [\"fold\"], \"sufix\": \"gently\"}"))
            .errors();

    assertThat(errors)
        .containsExactly(
            "[typedmx:missing-field] spec.json, operators[1] (fold), arguments[0] (times): has no \"type\". Fix: add it, as a string.",
            "[typedmx:missing-field] spec.json, operators[2]: has no \"name\". Fix: add it, as a string.",
            "[typedmx:unknown-type] spec.json, operator whisk, argument speed: has the type \"rpm\", which names no Java type. Fix: give it one in an override: \"arguments\": {\"speed\": {\"type\": \"int\"}}.",
            "[typedmx:no-match] overrides1.json, operators[0] (wisk): \"wisk\" matches no operator. Fix: write \"whisk\", or remove it.",
            "[typedmx:missing-field] overrides2.json, operators[0] (fold): has no \"why\". Fix: add it, as a sentence that gives the entry's reason.",
            "[typedmx:unknown-field] overrides2.json, operators[0] (fold): has the unknown field \"sufix\". Fix: write \"suffix\", or remove it.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "names": "peel", "arguments": {"friut": {"name": "x"}}      | no-match      | write "fruit"
          "operators": "_bar_shake"                                   | no-match      | by its own name
          "names": "peel", "except": "pele"                           | no-match      | "pele"
          "names": "peel", "having": "jug"                            | selects-nothing | widen
          "names": "peel", "namespace": "barr"                        | no-match      | write "bar"
          "names": "peel", "positional": ["fruit", "knife"]           | no-match      | "knife"
          "names": "peel", "positional": ["fruit", "fruit"]           | clash         | fruit of peel
          "names": "peel", "into": "bowl"                             | no-match      | "bowl"
          "names": "peel", "writes": ["bowl"]                         | no-match      | "bowl"
          "names": "peel", "inputs": ["fruit", "fruit"]               | repeated      | fruit of peel
          "names": "peel", "name": "?!"                               | bad-name      | peel
          "names": "peel", "type": "not a class"                      | bad-type-name | not a class
          "names": "peel", "type": "Bar"                              | clash         | namespace "bar"
          "names": "peel", "forms": [{}, {"out": false}]              | clash         | peel(NDArray)
          "names": "peel", "returns": "tuple"                         | wrong-field   | "tuple"
          "names": "peel", "returns": {"record": "R"}                 | missing-field | "parts"
          "names": "peel", "returns": {"parts": {"a_b": "", "aB": ""}} | clash        | aB
          "names": "peel", "skip": "yes"                              | wrong-field   | true or false
          "names": "peel", "outMode": "direct"                        | wrong-field   | "inPlace" or "apart"
          "names": "peel", "forms": [{"nmae": "x"}]                   | unknown-field | write "name"
          "names": "peel", "arguments": {"fruit": {"value": "1"}}     | bad-value     | "hidden"
          "names": "peel", "arguments": {"fruit": {"type": "int"}}    | unknown-type  | fruit
          "names": [7]                                                | wrong-field   | a string
          "names": "peel", "description": null                        | wrong-field   | a string, or an array
          "skip": true                                                | missing-field | "names"
          "operators": "Blend", "positional": ["fruit"]               | unsupplied    | jug
          "operators": "Blend", "arguments": {"speed": {"default": "slow"}}           | bad-value | very_fast
          "operators": "Blend", "arguments": {"lid": {"value": "1", "hidden": true}}  | conflict  | "hidden" and "value"
          "operators": "Blend", "arguments": {"lid": {"name": "sugar"}}               | clash     | lid of Blend
          "operators": "Blend", "arguments": {"lid": {"countOf": "fruit"}}            | no-match  | list of inputs
          "operators": "Blend", "arguments": {"ice": {"sets": {"cold": "1"}}}         | no-match  | "cold"
          "operators": "Blend", "arguments": {"speed": {"choices": {"a b": "1", "a_b": "2"}}} | clash | A_B
          """)
  void aBadEntryNamesItsFileItsPlaceAndTheFix(String entry, String tag, String detail) {
    List<String> errors =
        Generation.kitchen(folder)
            .overrides(Generation.overridesOf("{" + entry + ", \"why\": \"A test.\"}"))
            .errors();

    assertThat(errors).isNotEmpty();
    assertThat(errors.get(0)).startsWith("[typedmx:" + tag + "] overrides2.json, operators[0]");
    assertThat(errors.get(0)).contains(detail);
    assertThat(errors.get(0)).contains(". Fix: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                  | not-json      | line 1
          {"format": 1,}                      | not-json      | line 1 column 15
          {"format": 1} // note               | not-json      | Unexpected text at line 1
          {"format": 1} {}                    | not-json      | Unexpected text
          {"format": 1, "operators": [        | not-json      | End of input
          []                                  | wrong-field   | an object
          {}                                  | missing-field | "format"
          {"format": 2}                       | format        | use a newer processor
          {"format": "1"}                     | wrong-field   | a whole number
          {"format": 1, "format": 1}          | repeated      | $.format
          {"format": 1, "operator": []}       | unknown-field | write "operators"
          {"format": 1, "operators": {}}      | wrong-field   | an array
          {"format": 1, "operators": [null]}  | wrong-field   | an object
          {"format": 1, "namespaces": [{"path": "a.b", "type": "B", "why": "x"}]} | no-match | declared before
          {"format": 1, "namespaces": [{"path": "bar", "type": "B", "why": "x"}]} | repeated | "bar"
          {"format": 1, "namespaces": [{"path": "new", "type": "B", "why": "x"}]} | bad-value | "new"
          """)
  void aBadFileIsNamedOnce(String content, String tag, String detail) {
    List<String> errors = Generation.kitchen(folder).overrides(content).errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).startsWith("[typedmx:" + tag + "] overrides2.json");
    assertThat(errors.get(0)).contains(detail);
  }

  @Test
  void aFaultIsLaidToItsOwnEntryAndNotToALaterOne() {
    String entries =
        """
        {"names": "peel", "into": "bowl", "namespace": "barr", "why": "Wrong."},
        {"names": "peel", "note": "Mind your fingers.", "why": "Right."}
        """;

    List<String> errors =
        Generation.kitchen(folder).overrides(Generation.overridesOf(entries)).errors();

    assertThat(errors).hasSize(2);
    assertThat(errors.get(0)).contains("operators[0] (peel), namespace: \"barr\"");
    assertThat(errors.get(1)).contains("operators[0] (peel), into: \"bowl\"");
  }

  @Test
  void aMissingSpecNamesTheCommandThatMakesIt() {
    List<String> errors = new Generation(folder).errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).contains("dev.typedmx.dumper.Main");
    assertThat(errors.get(0)).contains("--output " + folder.resolve("spec.json"));
  }

  @Test
  void whatAnUnreadableFileWouldRepairIsNotReportedToo() {
    List<String> errors =
        new Generation(folder).spec(Generation.resource("spec.json")).overrides("{").errors();

    assertThat(errors).hasSize(1);
  }

  @Test
  void textThatIsNotUtf8IsRefused() throws IOException {
    Files.writeString(folder.resolve("wide.json"), "{\"format\": 1}", StandardCharsets.UTF_16);

    assertThat(Generation.kitchen(folder).lists("wide.json").errors())
        .containsExactly(
            "[typedmx:not-json] wide.json: is not valid JSON: its bytes are not UTF-8. Fix: mend the text there, and save it as UTF-8.");
  }

  @Test
  void endlessNestingIsRefused() {
    assertThat(Generation.kitchen(folder).overrides("[".repeat(100_000)).errors().get(0))
        .contains("Nesting limit 32");
  }

  @Test
  void twoOperatorsCannotShareANameOrAMethod() {
    String operators =
        """
        {"name": "Whisk", "arguments": []}, {"name": "whisk", "arguments": []},
        {"name": "fold", "aliases": ["whisk"], "arguments": []}
        """;

    List<String> errors = new Generation(folder).spec(Generation.specOf(operators)).errors();

    assertThat(errors.get(0)).contains("the name \"whisk\" appears twice");
    assertThat(errors.get(1)).contains("whisk() would stand for both Whisk and whisk");
  }
}
