package dev.typedmx.api.programs.catalogue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The recipes of one area, each under the methods that it can call. */
final class Area {
  /** What a recipe's operands may hold, beside finite reals. */
  enum Takes {
    REALS,
    HOLES,
    ANY,
    /** Integers, and no reals. */
    WHOLES;

    boolean suits(Flavour flavour) {
      return switch (flavour) {
        case WHOLE -> this == ANY || this == WHOLES;
        case HOLES -> this == ANY || this == HOLES;
        default -> this != WHOLES;
      };
    }
  }

  record Entry(String method, Takes takes, BiConsumer<Draft, String> recipe) {
    void follow(Draft draft) {
      draft.attempt(() -> recipe.accept(draft, method));
    }
  }

  private final List<List<Entry>> recipes = new ArrayList<>();

  /** Adds a recipe for methods listed as {@code "np: sum prod npx,nd: relu"}. */
  void add(Takes takes, String methods, BiConsumer<Draft, String> recipe) {
    List<Entry> entries = new ArrayList<>();
    String[] namespaces = {};
    for (String word : methods.strip().split("\\s+", -1)) {
      if (word.endsWith(":")) {
        namespaces = word.substring(0, word.length() - 1).split(",", -1);
      } else {
        Stream.of(namespaces)
            .forEach(space -> entries.add(new Entry(space + "." + word, takes, recipe)));
      }
    }
    recipes.add(entries);
  }

  /** Each recipe's entries. */
  List<List<Entry>> recipes() {
    return recipes;
  }
}
