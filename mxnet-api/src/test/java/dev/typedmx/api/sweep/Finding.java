package dev.typedmx.api.sweep;

import com.google.gson.JsonObject;

/**
 * A call that ended badly.
 *
 * @param alone whether it also ends so in a JVM that makes no other call
 */
record Finding(Trial trial, Route route, Outcome outcome, boolean alone) {
  /** A line that {@code --replay} reads. */
  String toLine() {
    JsonObject json = trial.toJson();
    json.addProperty("signal", outcome.signal());
    json.addProperty("route", route.text());
    json.addProperty("alone", alone);
    json.addProperty("detail", outcome.detail().strip());
    return json.toString();
  }
}
