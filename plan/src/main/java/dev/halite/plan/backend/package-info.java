/**
 * What statements need from the running system. The topology implements these on Kafka; tests
 * implement them on stores in one process. Every call either completes or throws.
 */
@NullMarked
package dev.halite.plan.backend;

import org.jspecify.annotations.NullMarked;
