package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.rst.RstDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Writes a class of methods, with the accessors of the namespaces inside it. */
final class NamespaceWriter {
  private final Api api;
  private final Links links;

  NamespaceWriter(Api api, Links links) {
    this.api = api;
    this.links = links;
  }

  /** A class that wraps a scope. */
  TypeSpec.Builder facade(Namespace namespace) {
    ClassName name = className(namespace.type());
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addJavadoc("$L\n", overview(namespace));
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addParameter(Types.SCOPE, "scope");
    String superclass = namespace.superclass();
    if (superclass != null) {
      type.superclass(className(superclass));
      constructor.addStatement("super(scope)");
    }
    // Where every method is inherited, nothing would read the field.
    if (!namespace.methods().isEmpty()
        || !api.buildersOf(namespace).isEmpty()
        || !api.childrenOf(namespace).isEmpty()) {
      type.addField(Types.SCOPE, "scope", Modifier.PRIVATE, Modifier.FINAL);
      constructor.addStatement("this.scope = scope");
    }
    type.addMethod(constructor.build())
        .addMethod(
            MethodSpec.methodBuilder("on")
                .addJavadoc("Gives these $L for a scope.\n\n", contents(namespace))
                .addJavadoc("@param scope runs the calls and owns their results\n")
                .addJavadoc("@return the $L\n", contents(namespace))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(Types.SCOPE, "scope")
                .returns(name)
                .addStatement(
                    "return new $T($T.requireNonNull(scope, $S))", name, Objects.class, "scope")
                .build())
        .addMethods(accessors(namespace, "scope"));
    MethodWriter methods = new MethodWriter(api, links);
    namespace.methods().forEach(method -> type.addMethods(methods.write(method)));
    for (Builder builder : api.buildersOf(namespace)) {
      type.addMethod(new BuilderWriter(builder, api.layout(), links).start());
    }
    return type;
  }

  /** A scope that has the accessors, for a hand-written class to extend. */
  TypeSpec.Builder scopeBase(Namespace root, TypeElement scope) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(root.type()).addModifiers(Modifier.ABSTRACT).superclass(Types.SCOPE);
    for (ExecutableElement inherited : ElementFilter.constructorsIn(scope.getEnclosedElements())) {
      if (inherited.getModifiers().contains(Modifier.PROTECTED)) {
        List<ParameterSpec> parameters =
            inherited.getParameters().stream().map(ParameterSpec::get).toList();
        type.addMethod(
            MethodSpec.constructorBuilder()
                .addParameters(parameters)
                .addStatement(
                    "super($L)",
                    parameters.stream().map(ParameterSpec::name).collect(joining(", ")))
                .build());
      }
    }
    return type.addMethods(accessors(root, "this"))
        .addMethod(
            MethodSpec.methodBuilder("operator")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .addParameter(String.class, "name")
                .returns(Types.OPERATOR)
                .addStatement("return $T.named(name)", Types.operators(api.layout()))
                .build());
  }

  private List<MethodSpec> accessors(Namespace parent, String scope) {
    List<MethodSpec> accessors = new ArrayList<>();
    for (Namespace child : api.childrenOf(parent)) {
      String summary = RstDocument.parse(child.description()).summary();
      accessors.add(
          MethodSpec.methodBuilder(Namespace.accessorOf(child.path()))
              .addJavadoc(
                  "$L\n\n", summary.isEmpty() ? generalOverview() : RstDocument.escape(summary))
              .addJavadoc("@return the $L, whose results this scope owns\n", contents(child))
              .addModifiers(Modifier.PUBLIC)
              .returns(className(child.type()))
              .addStatement("return $T.on($L)", className(child.type()), scope)
              .build());
    }
    return accessors;
  }

  private String overview(Namespace namespace) {
    RstDocument description = RstDocument.parse(namespace.description());
    return (description.isEmpty()
            ? generalOverview()
            : description.toJavadoc(links.from(namespace)))
        + (hasOnlyBuilders(namespace)
            ? "\n\n<p>Each method takes the required values, and gives a builder for the rest."
            : "\n\n<p>Each method runs at once, and the scope owns what it returns. A call that the"
                + " library\nrefuses throws {@link dev.typedmx.MXNetException}.");
  }

  private String contents(Namespace namespace) {
    return hasOnlyBuilders(namespace) ? "builders" : "operators";
  }

  private boolean hasOnlyBuilders(Namespace namespace) {
    return namespace.methods().isEmpty() && !api.buildersOf(namespace).isEmpty();
  }

  private String generalOverview() {
    return "Operators for MXNet " + RstDocument.escape(api.libraryVersion()) + ".";
  }

  private ClassName className(String simpleName) {
    return ClassName.get(api.layout().apiPackage(), simpleName);
  }
}
