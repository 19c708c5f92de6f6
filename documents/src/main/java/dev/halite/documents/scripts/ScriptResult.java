package dev.halite.documents.scripts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one call of a function.
 *
 * @param values as JSON: the arguments of its calls of {@code emit} or {@code index}, or what it
 *     returned
 * @param failure why the call failed; null if it ended normally
 */
public record ScriptResult(List<String> values, @Nullable String failure) {
  static ScriptResult failed(String reason) {
    return new ScriptResult(List.of(), reason);
  }
}
