import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.solr.core.CoreContainer;

/** Starts Solr on a home folder, and prints each word of standard input with its term in each of the named field types. */
class Analyse {
  public static void main(String[] arguments) throws Exception {
    CoreContainer cores = CoreContainer.createAndLoad(Path.of(arguments[0]));
    try (var core = cores.getCore("forms");
        var words = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8)) {
      for (String word; (word = words.readLine()) != null; out.print("\n")) {
        out.print(word);
        for (int i = 1; i < arguments.length; i++) {
          try (var tokens = core.getLatestSchema().getFieldTypeByName(arguments[i]).getIndexAnalyzer().tokenStream("", word)) {
            tokens.reset();
            out.print("\t" + (tokens.incrementToken() ? tokens.getAttribute(CharTermAttribute.class) : ""));
          }
        }
      }
    } finally {
      cores.shutdown();
    }
  }
}
