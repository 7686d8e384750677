package org.intergrid.broker.classad;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.broker.text.SourceText;

/** Cuts ClassAd text into tokens, dropping comments. */
final class Lexer {
  private static final int MAX_TOKENS = 1_000_000;
  private static final List<String> SYMBOLS =
      List.of(
          ">>> =?= =!= << >> <= >= == != && || + - * / % < > = ! ~ & | ^ ? : ; , . ( ) [ ] { }"
              .split(" "));
  private static final Pattern NUMBER =
      Pattern.compile("0[xX]\\p{XDigit}++|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+");

  enum TokenKind {
    WORD,
    QUOTED_NAME,
    NUMBER,
    STRING,
    SYMBOL,
    END
  }

  record Token(TokenKind kind, String text, int line) {
    boolean is(String symbol) {
      return (kind == TokenKind.SYMBOL || kind == TokenKind.WORD) && text.equalsIgnoreCase(symbol);
    }

    String shown() {
      return kind == TokenKind.END
          ? "the end"
          : "'" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
    }
  }

  private final SourceText source;
  private final String text;
  private int at;
  private int line = 1;
  private int tokens;

  Lexer(SourceText source) {
    this.source = source;
    text = source.text();
  }

  Token next() {
    int lastLine = line;
    skipBlanks();
    if (at == text.length()) {
      return new Token(TokenKind.END, "", lastLine);
    }
    if (++tokens > MAX_TOKENS) {
      throw source.error(line, "there are more than a million words; split the file");
    }
    char first = text.charAt(at);
    if (first == '"' || first == '\'') {
      return new Token(
          first == '"' ? TokenKind.STRING : TokenKind.QUOTED_NAME, quoted(first), line);
    }
    boolean word = first == '_' || Character.isLetter(first);
    Matcher match = (word ? WORD : NUMBER).matcher(text).region(at, text.length());
    if (match.lookingAt()) {
      at = match.end();
      return new Token(word ? TokenKind.WORD : TokenKind.NUMBER, match.group(), line);
    }
    for (String symbol : SYMBOLS) {
      if (text.startsWith(symbol, at)) {
        at += symbol.length();
        return new Token(TokenKind.SYMBOL, symbol, line);
      }
    }
    throw source.error(
        line,
        "“”‘’„".indexOf(first) >= 0
            ? first + " is a typographic quote; use a plain \" instead"
            : "'%s' (U+%04X) cannot stand outside a string; put text in double quotes"
                .formatted(Character.toString(text.codePointAt(at)), text.codePointAt(at)));
  }

  private void skipBlanks() {
    while (at < text.length()) {
      char next = text.charAt(at);
      if (next == '#' || text.startsWith("//", at)) {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      } else if (text.startsWith("/*", at)) {
        int end = text.indexOf("*/", at + 2);
        if (end < 0) {
          throw source.error(line, "this comment is never closed; add */");
        }
        line += (int) text.substring(at, end).chars().filter(c -> c == '\n').count();
        at = end + 2;
      } else if (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == 0x1a) {
        line += next == '\n' ? 1 : 0;
        at++;
      } else {
        return;
      }
    }
  }

  private String quoted(char quote) {
    StringBuilder value = new StringBuilder();
    for (at++; at < text.length() && text.charAt(at) != '\n'; ) {
      char next = text.charAt(at++);
      if (next == quote) {
        return value.toString();
      } else if (next != '\\' || at == text.length()) {
        value.append(next);
      } else if (text.charAt(at) == '\n') {
        at++;
        line++;
      } else {
        value.append(escaped());
      }
    }
    throw source.error(line, "a string is not closed on its line; add the closing " + quote);
  }

  private char escaped() {
    char first = text.charAt(at++);
    int named = "btnfr".indexOf(first);
    if (named >= 0) {
      return "\b\t\n\f\r".charAt(named);
    }
    if (Character.digit(first, 8) < 0) {
      return first;
    }
    int code = Character.digit(first, 8);
    for (int more = code < 4 ? 2 : 1; more > 0 && at < text.length(); more--) {
      int digit = Character.digit(text.charAt(at), 8);
      if (digit >= 0) {
        code = code * 8 + digit;
        at++;
      }
    }
    if (code == 0) {
      throw source.error(line, "a string cannot hold \\0; write \\\\ for a backslash");
    }
    return (char) code;
  }
}
