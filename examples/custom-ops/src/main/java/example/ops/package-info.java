/** Typed methods for the operators of libmyops.so, reached as {@code MyOps.on(scope)}. */
@GenerateApi(name = "MyOps", spec = "spec.json", overrides = "overrides.json")
@NullMarked
package example.ops;

import dev.typedmx.GenerateApi;
import org.jspecify.annotations.NullMarked;
