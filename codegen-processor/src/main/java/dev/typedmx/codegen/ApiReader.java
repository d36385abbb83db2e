package dev.typedmx.codegen;

import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.naming.Namer;
import dev.typedmx.codegen.overrides.OverrideReader;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.resolve.Resolution;
import dev.typedmx.codegen.resolve.Resolver;
import dev.typedmx.codegen.spec.Spec;
import dev.typedmx.codegen.spec.SpecReader;
import java.util.Optional;

/** The way from files to the model: read, apply the overrides, check, name. */
public final class ApiReader {
  private ApiReader() {}

  /**
   * {@return the API, unless there are problems}
   *
   * @param request what to read
   * @param files where to find it
   * @param report receives all the problems
   */
  public static Optional<Api> read(ApiRequest request, InputFiles files, Report report) {
    Optional<Spec> spec =
        files
            .read(request.spec(), Problem.MISSING_SPEC, report)
            .flatMap(content -> SpecReader.read(request.spec(), content, report));
    OverrideReader overrides = new OverrideReader(report);
    boolean whole = true;
    for (String file : request.overrides()) {
      Optional<byte[]> content = files.read(file, Problem.MISSING_OVERRIDES, report);
      whole &= content.isPresent() && overrides.read(file, content.get());
    }
    if (spec.isEmpty()) {
      return Optional.empty();
    }
    Report later = new Report();
    Resolution resolution =
        Resolver.resolve(
            spec.get(), overrides.overrides(), request.packageName(), request.name(), later);
    Api api = Namer.name(resolution, later);
    // Without one of the override files, all that it repairs would be reported as broken.
    if (whole) {
      report.addAll(later);
    }
    return report.isClean() ? Optional.of(api) : Optional.empty();
  }
}
