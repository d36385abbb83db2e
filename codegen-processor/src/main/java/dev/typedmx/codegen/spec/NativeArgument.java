package dev.typedmx.codegen.spec;

/** An input or a parameter, as the library declares it. */
public record NativeArgument(String name, TypeString type, String description) {}
