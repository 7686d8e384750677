package org.intergrid.sim.explain;

import java.io.PrintWriter;
import java.util.List;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.messages.MessageKind;

/**
 * A table. Its widths are fixed before the first row, so that it can be written as the run goes.
 */
final class TextPrinter implements MessagePrinter {
  private static final int TIME_WIDTH = 14;
  private static final int WIDEST_NAME = 32;
  private static final int KIND_WIDTH = MessageKind.PERMISSION_REQUEST.word().length();

  private final PrintWriter out;
  private final int nameWidth;
  private final boolean withSubjects;

  TextPrinter(PrintWriter out, List<Address> components, boolean withSubjects) {
    this.out = out;
    this.withSubjects = withSubjects;
    nameWidth =
        Math.min(
            WIDEST_NAME,
            components.stream().mapToInt(address -> address.toString().length()).max().orElse(0));
    line("sent", "arrived", "from", "to", "kind", "detail");
  }

  @Override
  public void print(MessageRow row) {
    Passage passage = row.passage();
    line(
        JobStory.time(passage.sentMs()),
        passage.lost() ? "lost" : JobStory.time(passage.arrivalMs()),
        passage.from().toString(),
        passage.to().toString(),
        row.kind().word(),
        row.remarks(withSubjects));
  }

  private void line(
      String sent, String arrived, String from, String to, String kind, String remarks) {
    String text =
        String.join(
            "  ",
            gap(sent, TIME_WIDTH) + sent,
            gap(arrived, TIME_WIDTH) + arrived,
            from + gap(from, nameWidth),
            to + gap(to, nameWidth),
            kind + gap(kind, KIND_WIDTH),
            remarks);
    out.print(Figures.printable(text).stripTrailing() + "\n");
  }

  private static String gap(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length()));
  }
}
