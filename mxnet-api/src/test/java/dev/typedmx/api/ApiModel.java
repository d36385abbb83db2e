package dev.typedmx.api;

import dev.typedmx.GenerateApi;
import dev.typedmx.codegen.ApiReader;
import dev.typedmx.codegen.ApiRequest;
import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Convention;
import dev.typedmx.codegen.spec.Spec;
import dev.typedmx.codegen.spec.SpecReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The processor's model of this API, read from the files that it was generated from. */
public final class ApiModel {
  private static final GenerateApi REQUEST = MX.class.getPackage().getAnnotation(GenerateApi.class);

  public static final Api API = api();
  public static final Spec SPEC = spec();

  private ApiModel() {}

  /** The class of each namespace, by the calls that lead to it, such as {@code np().linalg()}. */
  public static Map<String, Class<?>> namespaceClasses() throws ClassNotFoundException {
    Map<String, Class<?>> classes = new LinkedHashMap<>();
    for (Namespace namespace : API.namespaces()) {
      if (!namespace.isRoot()) {
        classes.put(
            namespace.path().replace(".", "().") + "()",
            Class.forName(API.layout().apiPackage() + "." + namespace.type()));
      }
    }
    return classes;
  }

  /** The methods that call operators. */
  public static List<Method> operatorMethods() {
    return API.namespaces().stream()
        .flatMap(namespace -> namespace.methods().stream())
        .filter(method -> method.convention() == Convention.OPERATOR)
        .toList();
  }

  private static Api api() {
    Report report = new Report();
    ApiRequest request =
        new ApiRequest(
            TestedLine.SPEC.toString(),
            Stream.concat(Stream.of(REQUEST.overrides()), TestedLine.layer().stream()).toList(),
            MX.class.getPackageName(),
            REQUEST.name());
    return ApiReader.read(request, new InputFiles(Path.of(""), null), report)
        .orElseThrow(() -> new AssertionError(report.messages()));
  }

  private static Spec spec() {
    try {
      return SpecReader.read("spec", Files.readAllBytes(TestedLine.SPEC), new Report())
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
