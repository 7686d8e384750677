package org.intergrid.sim.explain;

import java.io.PrintWriter;
import org.intergrid.engine.network.Passage;
import org.intergrid.sim.results.Figures;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A JSON object on each line, with times in seconds. */
final class JsonLinesPrinter implements MessagePrinter {
  private final JsonGenerator json;

  JsonLinesPrinter(PrintWriter out) {
    json =
        JsonFactory.builder()
            .rootValueSeparator("")
            .build()
            .createGenerator(ObjectWriteContext.empty(), out);
  }

  @Override
  public void print(MessageRow row) {
    Passage passage = row.passage();
    MessageFate fate = row.fate();
    json.writeStartObject();
    json.writeName("sent").writeNumber(Figures.seconds(passage.sentMs()));
    if (passage.lost()) {
      json.writeNullProperty("arrived");
    } else {
      json.writeName("arrived").writeNumber(Figures.seconds(passage.arrivalMs()));
    }
    json.writeStringProperty("from", passage.from().toString());
    json.writeStringProperty("to", passage.to().toString());
    json.writeStringProperty("kind", row.kind().word());
    textOrNull("id", row.subject());
    textOrNull("detail", row.detail());
    json.writeBooleanProperty("resend", row.resend());
    json.writeBooleanProperty("copy", passage.copy());
    textOrNull("fault", fate == null ? "" : fate.word());
    textOrNull("cause", fate == null ? "" : fate.phrase());
    json.writeEndObject().writeRaw('\n');
  }

  private void textOrNull(String name, String text) {
    if (text.isEmpty()) {
      json.writeNullProperty(name);
    } else {
      json.writeStringProperty(name, text);
    }
  }

  @Override
  public void flush() {
    json.flush();
  }
}
