/** The types that {@code @GenerateModel(shapes = ...)} gives to a model's inputs and outputs. */
package dev.typedmx.api.typed;
