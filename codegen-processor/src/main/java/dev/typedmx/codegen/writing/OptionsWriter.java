package dev.typedmx.codegen.writing;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.OptionsClass;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.prose.Wording;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.Convention;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes an options class, whose setters hand each value to the call being made, or keep it for a
 * composite.
 */
final class OptionsWriter {
  private final Layout layout;
  private final Links links;
  private final CompositeWriter composites;

  OptionsWriter(Layout layout, Links links) {
    this.layout = layout;
    this.links = links;
    this.composites = new CompositeWriter(layout);
  }

  TypeSpec.Builder write(OptionsClass options) {
    ClassName name = ClassName.get(layout.apiPackage(), options.type());

    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addJavadoc(
                "The options of $L.\n\n<p>An instance is good only inside the lambda that receives it.\n",
                options.users().isEmpty()
                    ? "an operator that has none of its own"
                    : links.list(options.users()));
    CodeBlock out = addState(options, name, type);
    options.options().forEach(option -> type.addMethods(setters(name, option, options.users())));
    if (options.outArray()) {
      type.addMethod(finish(name, out(Types.ARRAY, "an array", "it", "its"), out));
    }
    if (options.outList()) {
      type.addMethod(
          finish(name, out(Types.ARRAYS, "arrays, one for each output", "them", "their"), out));
    }
    options.enums().forEach(choice -> type.addType(enumeration(choice, options.users())));
    return type;
  }

  /** Adds the fields and constructors, and gives the code that sets {@code out}. */
  private CodeBlock addState(OptionsClass options, ClassName name, TypeSpec.Builder type) {
    CodeBlock send = CodeBlock.of("call.out(out);\n");
    String field = CompositeWriter.fieldOf("out");
    CodeBlock keep =
        CodeBlock.of("this.$N = $T.requireNonNull(out, $S);\n", field, Objects.class, "out");
    if (options.keeps() && options.outArray()) {
      type.addField(Types.ARRAY.annotated(Types.NULLABLE), field);
    }
    if (options.convention() == Convention.COMPOSITE) {
      Body body = requireNonNull(options.users().get(0).signature().body());
      options.options().forEach(option -> type.addField(composites.field(option, body, name)));
      type.addMethod(MethodSpec.constructorBuilder().build());
      return keep;
    }
    ClassName call = options.convention() == Convention.LEGACY ? Types.LEGACY_CALL : Types.CALL;
    type.addField(
            options.keeps() ? call.annotated(Types.NULLABLE) : call,
            "call",
            Modifier.PRIVATE,
            Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(call, "call")
                .addStatement("this.call = call")
                .build());
    if (!options.keeps()) {
      return send;
    }
    // The class that has only out serves operators and composites alike.
    type.addMethod(MethodSpec.constructorBuilder().addStatement("this.call = null").build());
    return CodeBlock.builder()
        .beginControlFlow("if (call == null)")
        .add(keep)
        .nextControlFlow("else")
        .add(send)
        .endControlFlow()
        .build();
  }

  List<MethodSpec> setters(ClassName owner, Argument option, List<Method> users) {
    boolean keeps = users.get(0).convention() == Convention.COMPOSITE;
    String comment = comment(option, users);
    String name = option.name();
    List<MethodSpec> setters = new ArrayList<>();
    Plain spread = spreadForm(option.type());
    if (spread != null) {
      TypeName element = spread == Plain.LONGS ? TypeName.LONG : TypeName.DOUBLE;
      MethodSpec.Builder setter =
          MethodSpec.methodBuilder(name)
              .addJavadoc("$L@param first the first value\n@param rest the other values\n", comment)
              .addParameter(element, "first")
              .addParameter(ArrayTypeName.of(element), "rest")
              .varargs();
      setters.add(
          finish(
              owner,
              setter,
              keeps ? composites.keepSpread(option, spread) : Sending.spread(option, spread)));
    }
    for (ValueType form :
        Stream.concat(Stream.ofNullable(spread), option.type().alternatives().stream())
            .distinct()
            .toList()) {
      MethodSpec.Builder setter =
          MethodSpec.methodBuilder(name)
              .addJavadoc("$L@param $N $L\n", comment, name, Entries.brief(users.get(0), option))
              .addParameter(Types.of(form, owner), name);
      setters.add(
          finish(
              owner,
              setter,
              keeps ? composites.keep(option, form, owner) : Sending.of(option, form)));
    }
    if (option.clearable()) {
      MethodSpec.Builder setter =
          MethodSpec.methodBuilder(name + "None")
              .addJavadoc("Gives {@link #$N} no value, in place of its default.\n\n", name);
      setters.add(finish(owner, setter, Sending.text(option.key(), "None")));
    }
    return setters;
  }

  /** The plain tuple type in which a tuple's values can be listed one by one. */
  private static @Nullable Plain spreadForm(ValueType type) {
    if (type == Plain.FLOATS || type == Plain.DOUBLES) {
      return (Plain) type;
    }
    return type == Plain.SHAPE || type == Plain.LONGS || type == Plain.NULLABLE_LONGS
        ? Plain.LONGS
        : null;
  }

  String comment(Argument option, List<Method> users) {
    Method first = users.get(0);
    Documentation.Entry entry = first.documentation().entryOf(option).orElseThrow();
    Set<String> defaults = new HashSet<>();
    users.forEach(
        m ->
            m.documentation()
                .entryOf(option)
                .ifPresent(e -> defaults.add(Entries.unset(e, option))));
    String unset = defaults.size() == 1 ? defaults.iterator().next() : "as each method says";
    String summary = Entries.summary(first, entry, option);
    return (summary.isEmpty()
            ? "Sets " + Html.code(option.name()) + "."
            : RstDocument.escape(summary.endsWith(".") ? summary : summary + "."))
        + "\n\n<dl class=\"parameters\">\n"
        + Entries.item(first, entry, option, links)
        + "</dl>\n\n<p>Default: "
        + unset
        + ".\n\n";
  }

  private static MethodSpec.Builder out(TypeName type, String what, String it, String its) {
    return MethodSpec.methodBuilder("out")
        .addJavadoc(
            "Writes the result into $L. The call returns $L, and $L owner stays.\n\n",
            what,
            it,
            its)
        .addJavadoc("@param out of the result's shape and dtype\n")
        .addParameter(type, "out");
  }

  private static MethodSpec finish(ClassName owner, MethodSpec.Builder setter, CodeBlock send) {
    return setter
        .addJavadoc("@return these options\n")
        .addModifiers(Modifier.PUBLIC)
        .returns(owner)
        .addCode(send)
        .addStatement("return this")
        .build();
  }

  static TypeSpec enumeration(ValueType.Choice choice, List<Method> users) {
    String subject =
        users.stream()
            .flatMap(
                user ->
                    user.signature().arguments().stream()
                        .filter(argument -> argument.type().alternatives().contains(choice))
                        .map(a -> Html.code(a.name()) + ": " + Entries.brief(user, a)))
            .findFirst()
            .orElse(Html.code(choice.erasure()));
    TypeSpec.Builder type =
        TypeSpec.enumBuilder(choice.erasure())
            .addJavadoc("The choices for $L\n", subject.endsWith(".") ? subject : subject + ".")
            .addModifiers(Modifier.PUBLIC);
    if (users.get(0).convention() == Convention.COMPOSITE) {
      for (ValueType.Member member : choice.members()) {
        String comment =
            Wording.of(users.get(0)).document(member.text()).toJavadoc(name -> Optional.empty());
        type.addEnumConstant(
            member.constant(),
            TypeSpec.anonymousClassBuilder("").addJavadoc("$L\n", comment).build());
      }
      return type.build();
    }
    type.addField(String.class, "text", Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(String.class, "text")
                .addStatement("this.text = text")
                .build());
    for (ValueType.Member member : choice.members()) {
      type.addEnumConstant(
          member.constant(),
          TypeSpec.anonymousClassBuilder("$S", member.text())
              .addJavadoc("The native value $L.\n", Html.code(member.text()))
              .build());
    }
    return type.build();
  }
}
