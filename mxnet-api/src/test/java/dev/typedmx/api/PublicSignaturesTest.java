package dev.typedmx.api;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.typedmx.Scope;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Keeps the API from changing unannounced. To announce a change, run this with {@code
 * -Dtypedmx.update=true} and commit the list. A line that goes is a break.
 *
 * <p>An older line's list is stored as its difference from the newest's, so update that one first.
 */
class PublicSignaturesTest {
  private static final Path LIST = Path.of("src/test/resources/public-signatures.txt");
  private static final Path DIFFERENCE =
      TestedLine.FOLDER.resolve("src/test/resources/public-signatures.diff");

  @Test
  void theApiIsAsListed() throws Exception {
    Set<String> actual = new TreeSet<>();
    for (Class<?> anchor : List.of(Scope.class, MX.class)) {
      for (String name : classNames(anchor)) {
        // What is internal is outside the promise of compatibility.
        if (!name.startsWith("dev.typedmx.internal.")
            && !name.startsWith("dev.typedmx.serial.")
            && !name.startsWith("dev.typedmx.api.ops.Internal")) {
          describe(Class.forName(name, false, anchor.getClassLoader()), actual);
        }
      }
    }
    if (Boolean.getBoolean("typedmx.update")) {
      store(actual);
    }

    Set<String> listed = listed();
    assertWithMessage("gone from the API")
        .that(listed.stream().filter(line -> !actual.contains(line)).toList())
        .isEmpty();
    assertWithMessage("new in the API; announce it with -Dtypedmx.update=true")
        .that(actual.stream().filter(line -> !listed.contains(line)).toList())
        .isEmpty();
  }

  private static Set<String> listed() throws IOException {
    Set<String> listed = new TreeSet<>(Files.readAllLines(LIST));
    if (!TestedLine.IS_NEWEST) {
      for (String change : Files.readAllLines(DIFFERENCE)) {
        if (change.startsWith("+")) {
          listed.add(change.substring(1));
        } else {
          listed.remove(change.substring(1));
        }
      }
    }
    return listed;
  }

  private static void store(Set<String> actual) throws IOException {
    if (TestedLine.IS_NEWEST) {
      Files.write(LIST, actual);
      return;
    }
    Set<String> newest = new TreeSet<>(Files.readAllLines(LIST));
    Files.write(
        DIFFERENCE,
        Stream.concat(
                actual.stream().filter(line -> !newest.contains(line)).map(line -> "+" + line),
                newest.stream().filter(line -> !actual.contains(line)).map(line -> "-" + line))
            .toList());
  }

  private static List<String> classNames(Class<?> anchor) throws IOException, URISyntaxException {
    Path location = Path.of(anchor.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (FileSystem jar =
        Files.isDirectory(location) ? null : FileSystems.newFileSystem(location)) {
      Path root = jar == null ? location : jar.getPath("/");
      try (Stream<Path> files = Files.walk(root)) {
        return files
            .map(file -> root.relativize(file).toString())
            .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
            .map(file -> file.substring(0, file.length() - ".class".length()).replace('/', '.'))
            .toList();
      }
    }
  }

  private static void describe(Class<?> type, Set<String> lines) {
    if (!isPublic(type)) {
      return;
    }
    String name = brief(type.getName());
    lines.add(
        name
            + " is "
            + type.toGenericString()
                .replace(type.getName(), type.getPackageName())
                // Only newer JDKs say whether a type is sealed.
                .replaceAll("public |(?:non-)?sealed ", ""));
    for (Class<?> level = type;
        level != null && level.getName().startsWith("dev.typedmx");
        level = level.getSuperclass()) {
      if (level != type && isPublic(level)) {
        lines.add(name + " extends " + brief(level.getName()));
        break;
      }
      Stream.of(level.getGenericInterfaces())
          .forEach(i -> lines.add(name + " implements " + brief(i.getTypeName())));
      Stream.<Member[]>of(
              level.getDeclaredFields(),
              level.getDeclaredMethods(),
              level == type ? level.getDeclaredConstructors() : new Member[0])
          .flatMap(Stream::of)
          .filter(
              m ->
                  (m.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                      && !m.isSynthetic())
          .filter(m -> !(type.isEnum() && m.getName().matches("values|valueOf")))
          .filter(m -> !m.getName().matches("equals|hashCode|toString"))
          .forEach(m -> lines.add(name + " " + brief(signature(m))));
    }
  }

  private static boolean isPublic(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
  }

  private static String signature(Member member) {
    String kind = Modifier.isStatic(member.getModifiers()) ? " static" : "";
    if (member instanceof Field field) {
      return field.getName()
          + (field.isEnumConstant() ? "" : ": " + field.getGenericType().getTypeName() + kind);
    }
    Executable code = (Executable) member;
    String parameters =
        Stream.of(code.getGenericParameterTypes())
            .map(Type::getTypeName)
            .collect(joining(", ", "(", code.isVarArgs() ? " as varargs)" : ")"));
    String thrown =
        Stream.of(code.getGenericExceptionTypes())
            .map(t -> " throws " + t.getTypeName())
            .collect(joining());
    return code instanceof java.lang.reflect.Method method
        ? method.getName()
            + parameters
            + ": "
            + method.getGenericReturnType().getTypeName()
            + kind
            + thrown
        : "new" + parameters + thrown;
  }

  private static String brief(String text) {
    return text.replaceAll("\\b(?:[a-z]+\\.)+(?=[A-Z])", "");
  }
}
