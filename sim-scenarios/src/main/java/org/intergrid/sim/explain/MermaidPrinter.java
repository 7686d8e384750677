package org.intergrid.sim.explain;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.intergrid.sim.results.Figures;

/** A sequence diagram. Each participant is declared just before its first message. */
final class MermaidPrinter implements MessagePrinter {
  private static final String HARMLESS = " ,./-_()";

  private final PrintWriter out;
  private final boolean withSubjects;
  private final Map<Address, String> participants = new HashMap<>();

  MermaidPrinter(PrintWriter out, boolean withSubjects) {
    this.out = out;
    this.withSubjects = withSubjects;
    out.print("sequenceDiagram\n");
  }

  @Override
  public void print(MessageRow row) {
    Passage passage = row.passage();
    String from = participant(passage.from());
    String to = participant(passage.to());
    String arrow = (row.resend() || passage.copy() ? "--" : "-") + (passage.lost() ? "x" : ">>");
    String remarks = row.remarks(withSubjects).replace(": ", ", ");
    String label =
        row.kind().word()
            + " at "
            + JobStory.time(passage.sentMs())
            + (remarks.isEmpty() ? "" : ", " + remarks);
    out.print("  " + from + arrow + to + ": " + escaped(label) + "\n");
  }

  /** Names are users' text, so participants get ids of their own. */
  private String participant(Address address) {
    String id = participants.get(address);
    if (id == null) {
      id = "p" + (participants.size() + 1);
      participants.put(address, id);
      out.print("  participant " + id + " as " + escaped(JobStory.name(address)) + "\n");
    }
    return id;
  }

  /** Whatever might be Mermaid's syntax, HTML or a formula becomes an entity code. */
  private static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    Figures.printable(text)
        .codePoints()
        .forEach(
            c -> {
              if (Character.isLetterOrDigit(c) || HARMLESS.indexOf(c) >= 0) {
                safe.appendCodePoint(c);
              } else {
                safe.append('#').append(c).append(';');
              }
            });
    return safe.toString();
  }
}
