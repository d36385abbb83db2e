package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion.VersionFlag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(VersionFlag.V202012)
          .getSchema(Main.class.getResourceAsStream("spec.schema.json"));

  private static final String SMALL =
      """
      {"format": 1, "library": {"version": "2.0.0", "features": ["FAST"]},
       "operators": [
         {"name": "blend", "aliases": ["mix"], "description": "",
          "arguments": [{"name": "a", "type": "NDArray", "description": ""}],
          "probe": {"params": {"n": "2"}, "inputs": ["a"], "outputs": ["output"], "mutated": [],
            "variants": [{"params": {"n": "3"}, "inputs": [], "outputs": [], "mutated": []}]}},
         {"name": "fall", "aliases": [], "description": "", "arguments": [],
          "probeFailure": "crashed"}],
       "datasets": [], "batchifyFunctions": [], "dataIterators": [],
       "legacyFunctions": [{"name": "old", "description": "", "arguments": [],
         "useCount": 1, "scalarCount": 0, "mutateCount": 1, "typeMask": 5}]}
      """;

  @Test
  void acceptsARealDump() {
    assertThat(SCHEMA.validate(Run.plain().out(), InputFormat.JSON)).isEmpty();
  }

  @Test
  void acceptsASmallDocument() {
    assertThat(SCHEMA.validate(SMALL, InputFormat.JSON)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1               | "format": 2
          "2.0.0"                   | "two"
          "datasets": [],           | ''
          "datasets": []            | "datasets": [{"name": "x"}]
          "name": "blend"           | "name": ""
          ["mix"]                   | ["mix", "mix"]
          "type": "NDArray",        | ''
          "probe": {                | "probeFailure": "crashed", "probe": {
          "probeFailure": "crashed" | "keyVarNumArgs": "n"
          "name": "fall"            | "name": "fall", "colour": "red"
          {"n": "2"}                | {"n": 2}
          {"n": "3"}                | {"n": "3", "m": "3"}
          "useCount": 1             | "useCount": -1
          """)
  void rejectsThatDocumentWithOneFault(String right, String wrong) {
    assertThat(SCHEMA.validate(SMALL.replace(right, wrong), InputFormat.JSON)).isNotEmpty();
  }
}
