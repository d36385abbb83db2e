package dev.typedmx.codegen.facts;

/** A fact about an operator's kernel, by the name of the runtime's constant. */
public enum Trait {
  BLOCKS_RESULT,
  PERMUTES_RESULT,
  BLOCKS_WEIGHT,
  SPOILS_SHAPES,
  TAKES_BLOCKED,
  STACKS,
  RECORDS_IN_TRAINING,
  IGNORES_TRAINING,
  READS_MODE,
  FLAT,
  FIRST_ORDER
}
