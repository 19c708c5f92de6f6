package dev.halite.documents.scripts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a function gave.
 *
 * @param values as JSON: the arguments of its calls of {@code emit} or {@code index}, or what it
 *     returned
 * @param failure why it gave nothing; null if it ended normally
 */
public record ScriptResult(List<String> values, @Nullable String failure) {
  static ScriptResult failed(String reason) {
    return new ScriptResult(List.of(), reason);
  }
}
