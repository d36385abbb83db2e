package dev.typedmx.codegen.compiler;

import com.palantir.javapoet.JavaFile;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;

/** One use of an annotation: its values, the files that it can reach, and what went wrong. */
public final class AnnotationUse {
  private final ProcessingEnvironment compiler;
  private final Element element;
  private final Set<String> written;
  private final Map<String, Object> values = new HashMap<>();
  private final Report report = new Report();

  /** The names of the classes that it writes are added to {@code written}. */
  AnnotationUse(
      ProcessingEnvironment compiler,
      Element element,
      AnnotationMirror annotation,
      Set<String> written) {
    this.written = written;
    this.compiler = compiler;
    this.element = element;
    annotation
        .getElementValues()
        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
  }

  /** Nothing if the value is missing or of the wrong type, which the compiler reports. */
  public Optional<String> string(String name) {
    return values.get(name) instanceof String text ? Optional.of(text) : Optional.empty();
  }

  public List<String> strings(String name) {
    return items(values.getOrDefault(name, List.of())).map(String::valueOf).toList();
  }

  /** The items of an array, which a compiler may give as its only item. */
  static Stream<Object> items(Object listed) {
    List<?> items = listed instanceof List<?> list ? list : List.of(listed);
    return items.stream().map(item -> item instanceof AnnotationValue v ? v.getValue() : item);
  }

  public String packageName() {
    return compiler.getElementUtils().getPackageOf(element).getQualifiedName().toString();
  }

  public InputFiles files() {
    String dir = compiler.getOptions().get(GeneratingProcessor.DIR);
    return new InputFiles(dir == null ? null : Path.of(dir), compiler.getFiler());
  }

  public Report report() {
    return report;
  }

  public Element element() {
    return element;
  }

  /** Writes a source file; {@code fix} says what to do if its name is taken. */
  public void write(JavaFile file, String fix) {
    String prefix = file.packageName().isEmpty() ? "" : file.packageName() + ".";
    write(prefix + file.typeSpec().name(), file.toString(), fix);
  }

  /** The same, for the source of the class or {@code package-info} with a qualified name. */
  public void write(String name, String source, String fix) {
    try (Writer out = compiler.getFiler().createSourceFile(name, element).openWriter()) {
      out.write(ascii(source));
      written.add(name);
    } catch (IOException e) {
      report.add(name, Problem.UNWRITABLE, e, fix);
    }
  }

  /** With escapes, strings mean the same whatever the compiler's encoding. */
  private static String ascii(String source) {
    StringBuilder ascii = new StringBuilder(source.length());
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c < 0x7f) {
        ascii.append(c);
      } else {
        ascii.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return ascii.toString();
  }
}
