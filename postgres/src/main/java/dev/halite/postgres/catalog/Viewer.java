package dev.halite.postgres.catalog;

import dev.halite.sql.requests.Permissions;

/**
 * Who is connected, and to which database. The user's name is only shown: the token gives the
 * rights.
 */
public record Viewer(String user, String database, Permissions permissions, int processId) {}
