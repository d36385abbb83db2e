package dev.typedmx.internal.onnx.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.symbol.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables that say what each of MXNet's operators is in ONNX. */
final class Translations {
  static final List<Translation> ALL =
      Stream.of("arithmetic", "arrays", "layers")
          .flatMap(name -> Stream.of(read(name, Translation[].class)))
          .toList();

  private static final String[] INERT =
      read("inert", Inert.class).parameters().toArray(String[]::new);
  private static final Map<String, List<Translation>> BY_OPERATOR = new HashMap<>();

  static {
    ALL.forEach(
        entry ->
            entry
                .names()
                .forEach(
                    name ->
                        BY_OPERATOR.computeIfAbsent(name, key -> new ArrayList<>()).add(entry)));
  }

  /** The parameters that change no operator's result. */
  record Inert(List<String> parameters) {}

  private Translations() {}

  static List<Translation> require(Node node) {
    List<Translation> entries = BY_OPERATOR.get(node.op());
    if (entries == null) {
      throw new Refusal("there is no translation for this operator");
    }
    return entries;
  }

  /** Uses the first entry that suits the node. The calls are made with an entry's words. */
  static List<?> apply(Node node, Function<List<String>, Call> calls) {
    for (Translation entry : require(node)) {
      Call call = calls.apply(entry.words());
      if (entry.suits(call)) {
        List<?> results = entry.apply(node.op(), call);
        call.parameters().ignore(INERT);
        List<String> unread = call.parameters().unread();
        Refusal.unless(
            unread.isEmpty(), "there is no translation for its " + String.join(" and ", unread));
        return results;
      }
    }
    List<String> dtypes =
        calls.apply(List.of()).operands().stream()
            .map(in -> in.tensor().dtype().numpyName())
            .toList();
    throw new Refusal("there is no translation for " + node.parameters() + " on " + dtypes);
  }

  private static <T> T read(String name, Class<T> type) {
    try (InputStream in = requireNonNull(Translations.class.getResourceAsStream(name + ".json"))) {
      return new Gson().fromJson(new InputStreamReader(in, UTF_8), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
