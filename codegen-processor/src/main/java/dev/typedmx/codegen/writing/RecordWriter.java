package dev.typedmx.codegen.writing;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.ResultRecord;
import dev.typedmx.codegen.prose.Wording;
import dev.typedmx.codegen.rst.RstDocument;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the record in which a method returns several outputs. */
final class RecordWriter {
  private RecordWriter() {}

  static TypeSpec.Builder write(ResultRecord record, Links links) {
    TypeSpec.Builder type =
        TypeSpec.recordBuilder(record.type())
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc("The outputs of $L.\n\n", links.list(record.users()));
    MethodSpec.Builder components = MethodSpec.constructorBuilder();
    for (Result.Part part : record.parts()) {
      RstDocument description = Wording.of(record.users().get(0)).document(part.description());
      type.addJavadoc(
          "@param $N $L\n",
          part.name(),
          description.isEmpty()
              ? "the output " + Html.code(part.name())
              : description.toFragment(name -> Optional.empty()));
      components.addParameter(Types.ARRAY, part.name());
    }
    return type.recordConstructor(components.build());
  }
}
