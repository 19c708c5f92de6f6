package dev.halite.sql.tree;

import dev.halite.sql.tree.ExpressionNode.Constant;
import org.jspecify.annotations.Nullable;

/** The change that an ALTER SOURCE makes. */
public sealed interface SourceAction {
  /** An action without arguments. */
  enum Command implements SourceAction {
    PAUSE,
    RESUME,
    RESUME_SKIP,
    REPLAY_REJECTS,
    DISCARD_REJECTS
  }

  record SetSourceOptions(OptionList options) implements SourceAction {}

  /** {@code AS SELECT ...}. */
  record SetMapping(SelectQuery mapping) implements SourceAction {}

  /** The place after RESUME FROM. */
  sealed interface ResumePoint extends SourceAction, SyntaxNode {}

  /** {@code OFFSET offset [PARTITION partition]}. */
  record AtOffset(Span span, Constant offset, @Nullable Constant partition)
      implements ResumePoint {}

  /** {@code [TIMESTAMP] time}, {@code 'earliest'} or {@code 'latest'}. */
  record AtTime(Span span, boolean saysTimestamp, Constant time) implements ResumePoint {}
}
