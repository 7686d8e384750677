package org.intergrid.sim.suite;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.suite.TestResult.TestStatus;

/** Writes results as the JUnit XML that CI servers read. */
public final class JunitXml {
  private static final String SUITE = "intergrid";

  private final XMLStreamWriter xml;

  private JunitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  /** The whole document, to be saved in UTF-8. */
  public static String of(List<TestResult> results) {
    StringWriter text = new StringWriter();
    try {
      new JunitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(results);
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private void write(List<TestResult> results) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open("testsuites", 0);
    totals(results);
    open("testsuite", 1);
    totals(results);
    xml.writeAttribute("skipped", "0");
    for (TestResult result : results) {
      testCase(result);
    }
    close(1);
    close(0);
    xml.close();
  }

  private void totals(List<TestResult> results) throws XMLStreamException {
    xml.writeAttribute("name", SUITE);
    xml.writeAttribute("tests", String.valueOf(results.size()));
    xml.writeAttribute("failures", count(results, TestStatus.FAILED));
    xml.writeAttribute("errors", count(results, TestStatus.BROKEN));
    xml.writeAttribute(
        "time",
        Figures.seconds(results.stream().mapToLong(result -> result.took().toMillis()).sum()));
  }

  private static String count(List<TestResult> results, TestStatus status) {
    return String.valueOf(results.stream().filter(result -> result.status() == status).count());
  }

  private void testCase(TestResult result) throws XMLStreamException {
    Path folder = result.file().getParent();
    open("testcase", 2);
    xml.writeAttribute("name", legal(String.valueOf(result.file().getFileName())));
    xml.writeAttribute("classname", folder == null ? SUITE : legal(folder.toString()));
    xml.writeAttribute("time", Figures.seconds(result.took().toMillis()));
    if (result.status() != TestStatus.PASSED) {
      boolean failed = result.status() == TestStatus.FAILED;
      open(failed ? "failure" : "error", 3);
      xml.writeAttribute("message", legal(result.problems().get(0).lines().findFirst().orElse("")));
      xml.writeAttribute("type", failed ? "check-failed" : "could-not-run");
      lines(result.problems());
    }
    if (!result.warnings().isEmpty()) {
      open("system-err", 3);
      lines(result.warnings());
    }
    close(2);
  }

  private void open(String element, int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
  }

  private void close(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  /** Fills the open element, and closes it. */
  private void lines(List<String> lines) throws XMLStreamException {
    xml.writeCharacters(legal(String.join("\n", lines)));
    xml.writeEndElement();
  }

  /** XML 1.0 has no way to write most control characters, or half of a surrogate pair. */
  private static String legal(String text) {
    StringBuilder legal = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              boolean banned =
                  (Character.isISOControl(c) && c != '\n')
                      || Character.getType(c) == Character.SURROGATE
                      || c == 0xfffe
                      || c == 0xffff;
              legal.appendCodePoint(banned ? '?' : c);
            });
    return legal.toString();
  }
}
