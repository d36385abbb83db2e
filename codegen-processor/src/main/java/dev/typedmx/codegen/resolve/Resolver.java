package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.guards.GuardResolver;
import dev.typedmx.codegen.model.CoverageRow;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.OutMode;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.overrides.Adaptation;
import dev.typedmx.codegen.overrides.BuilderRule;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.overrides.Overrides;
import dev.typedmx.codegen.overrides.ScopeRule;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Convention;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns each registry name into drafts of methods or builders, or into the reason why it has none.
 */
public final class Resolver {
  private final Layout layout;
  private final RuleBook rules;
  private final Placement placement;
  private final Report report;
  private final List<Draft> drafts = new ArrayList<>();
  private final List<BuilderDraft> builders = new ArrayList<>();
  private final List<CoverageRow> skipped = new ArrayList<>();

  private Resolver(Spec spec, Overrides overrides, Layout layout, Report report) {
    this.layout = layout;
    this.rules = new RuleBook(overrides.rules());
    this.placement = new Placement(layout.rootType(), overrides.namespaces(), report);
    if (spec.entries().stream().anyMatch(entry -> entry.convention() == Convention.TORCH)) {
      placement.provideTorch();
    }
    this.report = report;
  }

  /** Resolves a spec for a root class of the given package and name. */
  public static Resolution resolve(
      Spec dumped, Overrides overrides, String rootPackage, String rootType, Report report) {
    ScopeRule scope = overrides.scope();
    Layout layout =
        scope == null
            ? new Layout(rootPackage, rootType, false, rootPackage, rootPackage, "")
            : new Layout(
                rootPackage,
                rootType,
                true,
                scope.apiPackage(),
                scope.internalPackage(),
                scope.description());
    Adaptation adaptation = overrides.adaptation();
    Spec spec =
        Declarations.complete(
            Renaming.apply(dumped, adaptation, report), overrides.rules(), report);
    Resolver resolver = new Resolver(spec, overrides, layout, report);
    for (Declaration entry : spec.entries()) {
      entry.names().forEach(name -> resolver.resolve(entry, name));
    }
    overrides.composites().forEach(resolver::resolveComposite);
    resolver.rules.reportUnused(spec, adaptation.rules(), report);
    return new Resolution(
        layout,
        spec,
        resolver.placement.namespaces(),
        List.copyOf(resolver.drafts),
        List.copyOf(resolver.builders),
        GuardResolver.resolve(spec, overrides, layout.internalPackage(), report),
        overrides.shapes(),
        overrides.examples(),
        overrides.catalog(),
        List.copyOf(resolver.skipped));
  }

  private static @Nullable String pythonName(Placement.Place place, Form form) {
    String module = place.namespace().python();
    String name = requireNonNullElse(form.python(), place.name());
    return module == null || name.isEmpty() ? null : module + "." + name;
  }

  private void resolve(Declaration entry, String name) {
    RuleBook.Verdict verdict = rules.apply(entry, name);
    boolean called = entry.registry() == Registry.OPERATORS || entry.arity() != null;
    String reason = verdict.skipReason();
    if (reason == null && !called && verdict.forms().stream().allMatch(f -> f.builder() == null)) {
      reason = "No override gives it a builder.";
    }
    if (reason != null) {
      skipped.add(new CoverageRow(entry.registry().field(), name, entry.name(), List.of(), reason));
      return;
    }
    for (Form form : verdict.forms()) {
      BuilderRule rule = form.builder();
      if (called && rule != null) {
        report.add(rule.where(), Problem.OPERATOR_BUILDER, entry.registry().member(), name);
      } else if (called) {
        Draft draft = draft(entry, name, form);
        FunctionLimits.check(draft, report);
        drafts.add(draft);
      } else if (rule == null) {
        report.add(form.where(), Problem.MISSING_FIELD, "builder", "its other forms have");
      } else {
        Draft start = draft(BuilderResolver.widen(entry, rule), name, form);
        BuilderResolver.resolve(start, rule, report).ifPresent(builders::add);
      }
    }
  }

  private void resolveComposite(Form form) {
    Placement.Place place = place(form.where(), Convention.COMPOSITE, "", form);
    drafts.addAll(CompositeResolver.resolve(form, place, pythonName(place, form), report));
  }

  private Placement.Place place(String where, Convention convention, String name, Form form) {
    Placement.Place place = placement.of(convention, name, form);
    if (layout.rootIsScope() && place.namespace().path().isEmpty()) {
      report.add(where, Problem.NO_NAMESPACE);
    }
    return place;
  }

  private Draft draft(Declaration entry, String name, Form form) {
    Placement.Place place = place(entry.where(), entry.convention(), name, form);
    Row row = Row.of(entry, form, report);
    Signature signature = SignatureResolver.resolve(entry, form, row, report);
    boolean intoInput = form.into() != null && !Form.OUT.equals(form.into());
    return new Draft(
        form.where(),
        entry,
        name,
        place.namespace(),
        place.name(),
        requireNonNullElse(form.suffix(), ""),
        pythonName(place, form),
        form.type(),
        requireNonNullElse(form.outMode(), intoInput ? OutMode.IN_PLACE : OutMode.USUAL),
        signature,
        DocumentationResolver.resolve(entry, name, form, row, signature));
  }
}
