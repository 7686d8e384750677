package org.intergrid.sim.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Consumer;

/** Writes one HTML page that needs no network: its data, its script and the chart kit inlined. */
public final class ReportPage {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
      script-src 'unsafe-inline' 'self' file:; style-src 'unsafe-inline'">
      """;

  private ReportPage() {}

  /**
   * Writes the page, and leaves the stream open.
   *
   * @param script a module beside {@code owner}, which builds the page from those in kit/
   * @param data writes the one JSON value that the script reads
   */
  public static void write(
      OutputStream out, String title, Class<?> owner, String script, Consumer<OutputStream> data) {
    try {
      text(out, HEAD);
      text(
          out,
          "<title>" + title.replace("&", "&amp;").replace("<", "&lt;") + "</title>\n<style>\n");
      resource(out, "page.css");
      text(out, "</style>\n</head>\n<body>\n");
      text(out, "<noscript>This report needs JavaScript.</noscript>\n");
      text(out, "<script id=\"data\" type=\"application/json\">");
      data.accept(withoutTags(out));
      text(out, "</script>\n<script>\n");
      resource(out, ECHARTS);
      text(out, "\n</script>\n<script>\n");
      text(out, ScriptBundle.of(owner, script));
      text(out, "</script>\n</body>\n</html>\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In JSON a "<" can only be in a string, and without one no name can close the element. */
  private static OutputStream withoutTags(OutputStream page) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        int from = offset;
        for (int at = offset; at < offset + length; at++) {
          if (bytes[at] == '<') {
            page.write(bytes, from, at - from);
            text(page, "\\u003c");
            from = at + 1;
          }
        }
        page.write(bytes, from, offset + length - from);
      }
    };
  }

  private static void text(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  private static void resource(OutputStream out, String name) throws IOException {
    try (InputStream bytes =
        Objects.requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
      bytes.transferTo(out);
    }
  }
}
