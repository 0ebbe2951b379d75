package io.github.sedonagbx.cli;

import io.github.sedonagbx.error.GbxException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/**
 * Splits a script with Spark's own lexer, so semicolons in strings and comments stay where they
 * are.
 */
final class SqlScript {
  private SqlScript() {}

  static List<String> statements(String script) {
    List<String> statements = new ArrayList<>();
    StringBuilder current = new StringBuilder();
    boolean hasCode = false;
    SqlBaseLexer lexer =
        new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(script + "\n;")));
    for (Token token : lexer.getAllTokens()) {
      if (token.getType() != SqlBaseLexer.SEMICOLON) {
        hasCode |= token.getChannel() == Token.DEFAULT_CHANNEL;
        current.append(hasCode ? token.getText() : "");
      } else if (hasCode) {
        statements.add(current.toString().strip());
        current.setLength(0);
        hasCode = false;
      }
    }
    if (lexer.has_unclosed_bracketed_comment) {
      throw new GbxException("The script has a /* comment that is never closed.");
    }
    return statements;
  }
}
