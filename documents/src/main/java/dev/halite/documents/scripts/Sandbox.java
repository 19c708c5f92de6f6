package dev.halite.documents.scripts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.NativeJSON;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.json.JsonParser;

/**
 * Rhino with only the sealed standard objects, and no access to Java classes. Each call has its own
 * global scope, so no state passes from one call to the next.
 */
final class Sandbox extends ContextFactory {
  private static final int STEPS_BETWEEN_CHECKS = 1000;
  private static final int DEEPEST_CALL = 1000;
  private static final int MOST_COMPILED = 256;

  /** Charged for each value beyond its text, so that the number of entries is limited too. */
  private static final int VALUE_OVERHEAD = 16;

  private static final String HELPERS =
      """
      function sum(values) { var total = 0; for (var i in values) total += values[i]; return total }
      function log() {}
      var isArray = Array.isArray, toJSON = JSON.stringify;
      """;

  private final ScriptLimits limits = new ScriptLimits();
  private final Map<String, Script> compiled = new HashMap<>();
  private final ScriptableObject shared;
  private List<String> values = new ArrayList<>();
  private FunctionKind kind = FunctionKind.CHECK;

  Sandbox() {
    try (Context context = enterContext()) {
      limits.renew(0);
      shared = context.initSafeStandardObjects(null, true);
      context.evaluateString(shared, HELPERS, "helpers", 1, null);
      defineOutput("emit", FunctionKind.MAP, 2);
      defineOutput("index", FunctionKind.SEARCH, 3);
      shared.sealObject();
    }
  }

  /** The values of one call. Throws if the script fails or exceeds a limit. */
  List<String> run(WorkerProtocol.Job job, String input) throws JsonParser.ParseException {
    limits.renew(input.length() + job.source().length());
    values = new ArrayList<>();
    kind = job.kind();
    try (Context context = enterContext()) {
      Scriptable scope = new NativeObject();
      scope.setPrototype(shared);
      if (!(compile(context, job.source()).exec(context, scope, scope)
          instanceof Callable function)) {
        throw new IllegalArgumentException("Expression does not eval to a function.");
      }
      if (kind != FunctionKind.CHECK) {
        Object argument = new JsonParser(context, scope).parseValue(input);
        if (kind == FunctionKind.REDUCE) {
          keep(
              context,
              scope,
              function.call(context, scope, scope, ((NativeArray) argument).toArray()));
        } else {
          function.call(context, scope, scope, new Object[] {argument});
        }
      }
    }
    return values;
  }

  @Override
  protected Context makeContext() {
    Context context = super.makeContext();
    context.setLanguageVersion(Context.VERSION_ES6);
    context.setInterpretedMode(true);
    context.setInstructionObserverThreshold(STEPS_BETWEEN_CHECKS);
    context.setMaximumInterpreterStackDepth(DEEPEST_CALL);
    context.setClassShutter(name -> false);
    return context;
  }

  @Override
  protected void observeInstructionCount(Context context, int steps) {
    limits.step(steps);
  }

  private Script compile(Context context, String source) {
    if (compiled.size() > MOST_COMPILED) {
      compiled.clear();
    }
    return compiled.computeIfAbsent(
        source,
        unused ->
            context.compileString(
                "(" + source.strip().replaceFirst(";$", "") + "\n)", "function", 1, null));
  }

  private void defineOutput(String name, FunctionKind caller, int arity) {
    shared.put(
        name,
        shared,
        new LambdaFunction(
            shared,
            name,
            arity,
            (context, scope, self, arguments) -> {
              if (kind != caller) {
                throw Context.reportRuntimeError(
                    name + " is not defined for this kind of function");
              }
              for (int position = 0; position < arity; position++) {
                keep(context, scope, position < arguments.length ? arguments[position] : null);
              }
              return Undefined.instance;
            }));
  }

  private void keep(Context context, Scriptable scope, @Nullable Object value) {
    String json =
        NativeJSON.stringify(context, scope, value, null, null) instanceof CharSequence text
            ? text.toString()
            : "null";
    limits.output(VALUE_OVERHEAD + json.length());
    values.add(json);
  }
}
