package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.ingest.LoadLane;
import dev.halite.benchmarks.ingest.RejectLane;
import dev.halite.benchmarks.ingest.SinkLane;
import dev.halite.benchmarks.ingest.SourceLane;
import dev.halite.benchmarks.orders.Order;
import java.util.LinkedHashMap;
import java.util.Map;

/** The scenarios by name. */
public final class Scenarios {
  private Scenarios() {}

  /** A new map, in the order of running. The heap comes last, since it covers the others. */
  public static Map<String, Scenario> all() {
    Map<String, Scenario> all = new LinkedHashMap<>();
    all.put("ingest", new Ingest());
    all.put("filter", new SelectiveFilter());
    all.put("key-query", new KeyQuery());
    all.put("deep-page", new DeepPage());
    all.put("backfill", new Backfill());
    all.put("partial-results", new PartialResults());
    all.put("scan-memory", new ScanMemory());
    all.put("time-ingest", new TimeIngest());
    all.put("one-day", new OneDay());
    all.put("steady-state", new SteadyState());
    all.put("partition-drop", new PartitionDrop());
    all.put("moving-rows", new MovingRows());
    all.put("release", new AgainstRelease());
    all.put("counter", new Counter());
    all.put("avro", new AgainstJson("Avro", 1, rig -> SourceLane.avro(rig, "avro_orders")));
    all.put(
        "debezium",
        new AgainstJson(
            "Debezium with schemas",
            0.5,
            rig -> SourceLane.debezium(rig, "debezium_orders", Order.KEY_BY_ID)));
    all.put("mirror-key", new MirrorKey());
    all.put("load", new AgainstJson("`load`", 0.7, LoadLane::new));
    all.put("sink", new AgainstJson("The sink", 0.7, SinkLane::new));
    all.put("bad-records", new AgainstJson("Bad records", 0.5, RejectLane::new));
    all.put("file-memory", new FileMemory());
    all.put("resident-memory", new ResidentMemory());
    all.put("overload", new Overload());
    all.put("failover", new Failover());
    all.put("restart", new Restart());
    all.put("heat-map", new HeatMap());
    all.put("documents", new Documents());
    all.put("start-up", new StartUp());
    all.put("idle", new Idle());
    all.put("heap", new NodeHeap());
    return all;
  }
}
