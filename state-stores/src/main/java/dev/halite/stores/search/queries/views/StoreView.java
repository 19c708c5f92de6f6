package dev.halite.stores.search.queries.views;

import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentView;
import java.util.ArrayList;
import java.util.List;

/** All segments of a store at one moment, and the pages that they had then. */
public record StoreView(SearchSchema schema, List<SegmentView> segments, Pages pages) {
  public List<SegmentScan> scans(EntryVisibility visibility) {
    List<SegmentScan> scans = new ArrayList<>();
    for (SegmentView segment : segments) {
      if (visibility.reaches(segment.slot()) && segment.liveCount() > 0) {
        scans.add(new SegmentScan(schema, segment, pages, visibility));
      }
    }
    return scans;
  }
}
