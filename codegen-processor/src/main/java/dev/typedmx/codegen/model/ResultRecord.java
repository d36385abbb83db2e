package dev.typedmx.codegen.model;

import java.util.List;

/**
 * A record of several outputs.
 *
 * @param users the methods that return it
 */
public record ResultRecord(String type, List<Result.Part> parts, List<Method> users) {}
