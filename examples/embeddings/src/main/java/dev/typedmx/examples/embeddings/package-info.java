/** Ranks sentences by meaning, with a BERT model whose weights were published for PyTorch. */
@NullMarked
package dev.typedmx.examples.embeddings;

import org.jspecify.annotations.NullMarked;
