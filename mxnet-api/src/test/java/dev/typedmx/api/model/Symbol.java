package dev.typedmx.api.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Writes symbol JSON. A node's inputs are named, as {@code "fc"} or {@code "split:1"}. */
public final class Symbol {
  private final JsonArray nodes = new JsonArray();
  private final Map<String, Integer> ids = new HashMap<>();

  /** Adds a variable, with keys and values in turn. */
  public Symbol variable(String name, String... notes) {
    return op("null", name, "", notes);
  }

  /** Adds a call, after a variable for each input that is not yet there. */
  public Symbol op(String op, String name, String inputs, String... attributes) {
    JsonObject node = new JsonObject();
    node.addProperty("op", op);
    node.addProperty("name", name);
    JsonObject attrs = new JsonObject();
    for (int i = 0; i < attributes.length; i += 2) {
      attrs.addProperty(attributes[i], attributes[i + 1]);
    }
    node.add("attrs", attrs);
    node.add("inputs", entries(inputs));
    ids.put(name, nodes.size());
    nodes.add(node);
    return this;
  }

  /** Gives the last call its subgraphs. */
  public Symbol subgraphs(String... graphs) {
    JsonElement list = JsonParser.parseString(Arrays.toString(graphs));
    nodes.get(nodes.size() - 1).getAsJsonObject().add("subgraphs", list);
    return this;
  }

  /** The text, as MXNet 1.5 has it. */
  public String json(String heads) {
    return "{\"heads\":%s,\"nodes\":%s,\"attrs\":{\"mxnet_version\":[\"int\",10500]}}"
        .formatted(entries(heads), nodes);
  }

  private JsonArray entries(String names) {
    JsonArray entries = new JsonArray();
    for (String entry : names.isEmpty() ? new String[0] : names.split(" ", -1)) {
      String[] parts = (entry + ":0").split(":", -1);
      if (!ids.containsKey(parts[0])) {
        variable(parts[0]);
      }
      entries.add(JsonParser.parseString("[" + ids.get(parts[0]) + "," + parts[1] + ",0]"));
    }
    return entries;
  }
}
