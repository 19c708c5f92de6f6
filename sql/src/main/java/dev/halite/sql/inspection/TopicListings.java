package dev.halite.sql.inspection;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.plan.backend.InferredTable;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.definitions.TableProposal;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import java.util.Set;

/** SHOW TOPICS and DESCRIBE TOPIC. */
final class TopicListings {
  private TopicListings() {}

  static Listing topics(Sources sources, Catalog catalog, StatementRequest request) {
    String database = catalog.database(request.database());
    SetMultimap<String, String> readers = TreeMultimap.create();
    for (Table table : catalog.tables()) {
      if (request.permissions().allows(Permissions.Role.READ, table.database())) {
        String prefix =
            table.database().equals(database) ? "" : Names.quoted(table.database()) + ".";
        table
            .sources()
            .forEach(
                source ->
                    readers.put(source.options().topic(), prefix + Names.quoted(table.name())));
      }
    }
    Listing listing = new Listing(ListingColumns.TOPICS);
    for (Sources.TopicSummary topic :
        sources.topics(name -> request.permissions().reaches(name, database), request.deadline())) {
      Set<String> tables = readers.get(topic.name());
      listing.add(
          topic.name(),
          topic.partitions(),
          topic.records(),
          tables.isEmpty() ? null : String.join(", ", tables));
    }
    return listing;
  }

  /** A row for each example. Only the first has the statement. */
  static Listing proposal(TableProposal proposal) {
    Listing listing = new Listing(ListingColumns.PROPOSAL);
    for (InferredTable.Example example : proposal.examples()) {
      listing.add(
          listing.rows().isEmpty() ? proposal.statement() : null,
          example.partition(),
          example.offset(),
          example.key(),
          example.row());
    }
    if (listing.rows().isEmpty()) {
      listing.add(proposal.statement(), null, null, null, null);
    }
    return listing;
  }
}
