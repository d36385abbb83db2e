package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.facts.Groups;
import dev.typedmx.codegen.facts.Groups.Member;
import dev.typedmx.codegen.facts.Groups.Restatement;
import dev.typedmx.codegen.facts.Groups.Successor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the groups and the successors of an API, for the table of operators to hold. */
final class GroupWriter {
  private static final TypeName TEXTS = ParameterizedTypeName.get(List.class, String.class);
  private static final TypeName PARAMETERS =
      ParameterizedTypeName.get(Map.class, String.class, String.class);

  private GroupWriter() {}

  static void addTo(TypeSpec.Builder table, Groups groups) {
    if (!groups.members().isEmpty()) {
      table.addType(groups(groups.members()));
    }
    if (!groups.successors().isEmpty()) {
      table.addType(successors(groups.successors()));
    }
  }

  private static TypeSpec groups(Map<String, List<Member>> groups) {
    TypeSpec.Builder type = TypeSpec.enumBuilder("Group").addModifiers(PUBLIC);
    groups.keySet().forEach(type::addEnumConstant);
    return type.addMethod(
            byGroup("operators", groups, GroupWriter::ownNames).returns(TEXTS).build())
        .addMethod(
            byGroup("has", groups, GroupWriter::test)
                .addParameter(String.class, "name")
                .addParameter(PARAMETERS, "parameters")
                .returns(boolean.class)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("has")
                .addModifiers(PUBLIC)
                .addParameter(String.class, "name")
                .returns(boolean.class)
                .addStatement("return has(name, $T.of())", Map.class)
                .build())
        .build();
  }

  private static MethodSpec.Builder byGroup(
      String name, Map<String, List<Member>> groups, Function<List<Member>, CodeBlock> answer) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name).addModifiers(PUBLIC).addCode("return switch (this) {\n$>");
    groups.forEach(
        (group, members) -> method.addCode("case $L -> $L;\n", group, answer.apply(members)));
    return method.addCode("$<};\n");
  }

  private static CodeBlock ownNames(List<Member> members) {
    return list(members.stream().map(member -> member.names().get(0)).distinct().toList());
  }

  private static CodeBlock test(List<Member> members) {
    CodeBlock.Builder java = CodeBlock.builder().add("switch (name) {\n$>");
    members.stream()
        .collect(
            groupingBy(
                Member::names,
                LinkedHashMap::new,
                mapping(GroupWriter::condition, CodeBlock.joining(" || "))))
        .forEach((names, holds) -> java.add("case $L -> $L;\n", quoted(names), holds));
    return java.add("default -> false;\n$<}").build();
  }

  private static CodeBlock condition(Member member) {
    return member.choices().isEmpty()
        ? CodeBlock.of("true")
        : member.choices().stream()
            .map(
                choice ->
                    CodeBlock.of(
                        "parameters.getOrDefault($S, $S).equals($S)",
                        choice.parameter(),
                        choice.isDefault() ? choice.value() : "",
                        choice.value()))
            .collect(CodeBlock.joining(" && ", "(", ")"));
  }

  private static TypeSpec successors(Map<String, List<Successor>> successors) {
    ClassName self = ClassName.get("", "Successor");
    Function<List<Successor>, CodeBlock> listed =
        list ->
            CodeBlock.of(
                "$T.of($L)\n",
                List.class,
                list.stream()
                    .map(successor -> CodeBlock.of("new $T($L)", self, components(successor)))
                    .collect(CodeBlock.joining(", ")));
    return TypeSpec.recordBuilder(self.simpleName())
        .addModifiers(PUBLIC)
        .recordConstructor(
            MethodSpec.constructorBuilder()
                .addParameter(String.class, "operator")
                .addParameter(TEXTS, "dropped")
                .addParameter(int.class, "since")
                .addParameter(int.class, "before")
                .addParameter(listsOf(ClassName.get(String.class)), "omits")
                .addParameter(PARAMETERS, "renames")
                .addParameter(PARAMETERS, "defaults")
                .build())
        .addField(
            FieldSpec.builder(listsOf(self), "OF", PUBLIC, STATIC, FINAL)
                .initializer(map(successors, listed))
                .build())
        .build();
  }

  private static TypeName listsOf(ClassName item) {
    return ParameterizedTypeName.get(
        ClassName.get(Map.class),
        ClassName.get(String.class),
        ParameterizedTypeName.get(ClassName.get(List.class), item));
  }

  private static CodeBlock components(Successor successor) {
    Restatement restated = successor.restatement();
    return CodeBlock.of(
        "$S, $L, $L, $L, $L, $L, $L",
        successor.operator(),
        list(successor.dropped()),
        restated.since(),
        restated.before(),
        map(restated.omits(), GroupWriter::list),
        map(restated.renames(), text -> CodeBlock.of("$S", text)),
        map(restated.defaults(), text -> CodeBlock.of("$S", text)));
  }

  private static CodeBlock list(List<String> texts) {
    return CodeBlock.of("$T.of($L)", List.class, quoted(texts));
  }

  private static <V> CodeBlock map(Map<String, V> map, Function<V, CodeBlock> value) {
    CodeBlock entries =
        map.entrySet().stream()
            .map(
                e ->
                    CodeBlock.of(
                        "$T.entry($S, $L)", Map.class, e.getKey(), value.apply(e.getValue())))
            .collect(CodeBlock.joining(", "));
    return CodeBlock.of("$T.ofEntries($L)", Map.class, entries);
  }

  static CodeBlock quoted(List<String> texts) {
    return texts.stream().map(text -> CodeBlock.of("$S", text)).collect(CodeBlock.joining(", "));
  }
}
