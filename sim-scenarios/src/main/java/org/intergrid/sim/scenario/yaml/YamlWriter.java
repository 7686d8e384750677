package org.intergrid.sim.scenario.yaml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes a value as YAML that reads back the same. Keys that count as left out are left out. */
public final class YamlWriter {
  private final StringBuilder text = new StringBuilder();
  private final Emitter emitter;

  private YamlWriter() {
    StreamDataWriter out =
        new StreamDataWriter() {
          @Override
          public void write(String part) {
            text.append(part);
          }

          @Override
          public void write(String part, int offset, int length) {
            text.append(part, offset, offset + length);
          }
        };
    emitter = new Emitter(DumpSettings.builder().setWidth(120).build(), out);
  }

  public static String write(YamlValue value) {
    YamlWriter writer = new YamlWriter();
    writer.emitter.emit(new StreamStartEvent());
    writer.emitter.emit(new DocumentStartEvent(false, Optional.empty(), Map.of()));
    writer.emit(value);
    writer.emitter.emit(new DocumentEndEvent(false));
    writer.emitter.emit(new StreamEndEvent());
    return writer.text.toString();
  }

  private void emit(YamlValue value) {
    if (value instanceof Mapping mapping) {
      List<YamlValue> parts = new ArrayList<>();
      for (String key : mapping.entries().keySet()) {
        YamlValue held = mapping.get(key);
        if (held != null) {
          parts.add(new Scalar(held.place(), key));
          parts.add(held);
        }
      }
      emitter.emit(new MappingStartEvent(Optional.empty(), Optional.empty(), true, style(parts)));
      parts.forEach(this::emit);
      emitter.emit(new MappingEndEvent());
    } else if (value instanceof Sequence list) {
      FlowStyle style = style(list.items());
      emitter.emit(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, style));
      list.items().forEach(this::emit);
      emitter.emit(new SequenceEndEvent());
    } else if (value instanceof Scalar scalar) {
      boolean likeNull = TreeBuilder.NULLS.contains(scalar.text());
      emit(scalar.text(), likeNull ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
    } else {
      emit("null", ScalarStyle.PLAIN);
    }
  }

  private void emit(String scalar, ScalarStyle style) {
    ImplicitTuple untagged = new ImplicitTuple(true, true);
    emitter.emit(new ScalarEvent(Optional.empty(), Optional.empty(), untagged, scalar, style));
  }

  private static FlowStyle style(Collection<YamlValue> parts) {
    return parts.stream().allMatch(Scalar.class::isInstance) ? FlowStyle.FLOW : FlowStyle.BLOCK;
  }
}
