/** A client for tests of CouchDB's API, over HTTP or by direct calls. */
@NullMarked
package dev.halite.testkit.couch;

import org.jspecify.annotations.NullMarked;
