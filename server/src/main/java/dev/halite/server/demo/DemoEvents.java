package dev.halite.server.demo;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Made-up events, numbered from 1. An event's number determines everything but its time. */
interface DemoEvents {
  /** How many events a new topic starts with. */
  int pastCount();

  @Nullable String key(long number);

  String json(long number, Instant time);
}
