package dev.halite.serdes.schemas;

import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.registry.Lookups;
import dev.halite.serdes.registry.RegistryClient;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Remembers whether a topic has a subject for its keys. Thread-safe. */
final class KeySubject {
  /** How long the absence of the subject is believed. */
  static final Duration RECHECK = Duration.ofMinutes(1);

  private final RegistryClient registry;
  private final String subject;
  private final InstantSource clock;
  private volatile boolean found;
  private volatile @Nullable Instant absentAt;

  KeySubject(RegistryClient registry, String subject, InstantSource clock) {
    this.registry = registry;
    this.subject = subject;
    this.clock = clock;
  }

  /**
   * Throws UNAVAILABLE only if the registry has never answered, so that an outage does not stop a
   * topic of plain keys.
   */
  boolean exists(Lookups lookups) {
    Instant checked = absentAt;
    if (found || (checked != null && clock.instant().isBefore(checked.plus(RECHECK)))) {
      return found;
    }
    try {
      if (lookups.get(subject, () -> registry.latest(subject).isPresent())) {
        found = true;
      }
    } catch (HaliteException outage) {
      if (checked == null) {
        throw outage;
      }
    }
    absentAt = clock.instant();
    return found;
  }
}
