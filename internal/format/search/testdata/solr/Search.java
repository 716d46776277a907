import java.nio.file.*;
import java.util.*;
import org.apache.solr.client.solrj.SolrQuery;
import org.apache.solr.client.solrj.embedded.EmbeddedSolrServer;
import org.apache.solr.common.*;
import org.apache.solr.core.CoreContainer;

/**
 * Starts Solr on the home folder given. Each core indexes the lines of its conf/documents.txt, and
 * writes to conf/found.txt, for each line of conf/queries.txt, the hits with the best first.
 */
class Search {
  public static void main(String[] arguments) throws Exception {
    Path home = Path.of(arguments[0]);
    CoreContainer cores = CoreContainer.createAndLoad(home);
    try {
      for (var failure : cores.getCoreInitFailures().values()) {
        throw failure.exception;
      }
      for (String core : cores.getAllCoreNames()) {
        search(new EmbeddedSolrServer(cores, core), home.resolve(core).resolve("conf"));
      }
    } finally {
      cores.shutdown();
    }
  }

  static void search(EmbeddedSolrServer solr, Path conf) throws Exception {
    for (String text : Files.readAllLines(conf.resolve("documents.txt"))) {
      solr.add(new SolrInputDocument("body", text));
    }
    solr.commit();
    var found = new ArrayList<String>();
    for (String text : Files.readAllLines(conf.resolve("queries.txt"))) {
      var hits = new StringJoiner("\t");
      var query = new SolrQuery(text).setParam("defType", "edismax").setParam("qf", "body").setParam("q.op", "AND");
      for (SolrDocument hit : solr.query(query).getResults()) {
        hits.add((String) hit.getFieldValue("body"));
      }
      found.add(hits.toString());
    }
    Files.write(conf.resolve("found.txt"), found);
  }
}
