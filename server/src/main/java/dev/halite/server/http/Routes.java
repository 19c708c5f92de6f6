package dev.halite.server.http;

import io.javalin.config.RoutesConfig;

public interface Routes {
  void addTo(RoutesConfig routes);
}
