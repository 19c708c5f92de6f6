package dev.halite.benchmarks.contenders;

import dev.halite.benchmarks.datasets.Shape;
import dev.halite.benchmarks.rig.Heap;
import dev.halite.benchmarks.rig.Launcher;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Topic;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;

/** One {@code halite serve} with default settings. */
public final class HaliteNode implements Contender {
  public static final String NAME = "halite";

  private final Site site;
  private final Shape shape;
  private final Child server;
  private final Http http;

  public HaliteNode(Site site, Shape shape) throws IOException {
    this.site = site;
    this.shape = shape;
    URI url = Rig.urlOf(Rig.freePort());
    Heap heap = new Heap(Site.MEGABYTES, site.log("halite-gc"));
    server =
        new Child(Launcher.serve(heap, site.broker(), NAME, site.file(NAME), url), site.log(NAME));
    server.awaitReady(url.resolve("/health/ready"));
    http = new Http(url);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Usage usage() {
    return Usage.of(server);
  }

  @Override
  public Searchable follow(Topic topic) throws IOException {
    return new HaliteTable(this, http, shape, topic.name());
  }

  /** Stops the node, since that seals the tails and flushes, and measures its stores. */
  long stopAndMeasure() throws IOException {
    server.stop();
    return Site.bytesIn(site.file(NAME).resolve("state"));
  }

  @Override
  public void close() throws IOException {
    http.close();
    server.close();
  }
}
