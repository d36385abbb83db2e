package dev.typedmx.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Keeps a test to one release line. The other line reports it as skipped, with the reason. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(OnlyOn.Condition.class)
public @interface OnlyOn {
  String line();

  String because();

  /** Applies the annotation. */
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      OnlyOn only =
          AnnotationSupport.findAnnotation(context.getElement(), OnlyOn.class).orElse(null);
      if (only == null || only.line().equals(TestedLine.NAME)) {
        return ConditionEvaluationResult.enabled("It is for this line");
      }
      // A misspelt line would skip the test everywhere.
      if (!only.line().matches("2\\.0|1\\.9") || only.because().isBlank()) {
        throw new IllegalArgumentException("Give the line 2.0 or 1.9, and a reason: " + only);
      }
      return ConditionEvaluationResult.disabled(only.because());
    }
  }
}
