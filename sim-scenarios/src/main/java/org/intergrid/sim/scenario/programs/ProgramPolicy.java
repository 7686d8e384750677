package org.intergrid.sim.scenario.programs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.Work;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One component's instance of a policy that is a program. Each call carries the parameters, the
 * context and the memory, so the program's processes need hold nothing for this component.
 *
 * <p>The fields are transient so that the check for fields that a recovery would lose passes over
 * them. They are set before the first decision, and never after.
 */
abstract class ProgramPolicy<P> implements Policy<P> {
  private static final String REMEMBER = "remember";

  final transient ProgramCaller caller;
  private final transient Map<String, Long> halfLivesMs = new TreeMap<>();
  private transient String parametersJson = "{}";
  private @Nullable PolicyContext context;

  /** What an answer decides, and what it writes to the memory. */
  private record DecodedAnswer<T>(T decision, Map<String, JsonNode> writes) {}

  ProgramPolicy(ProgramCaller caller) {
    this.caller = caller;
  }

  @Override
  public abstract ProgramPolicy<P> forComponent();

  @Override
  public String name() {
    return caller.declared.name();
  }

  @Override
  public String summary() {
    return caller.declared.summary();
  }

  @Override
  public List<Parameter> parameters() {
    return caller.declared.parameters().stream().map(TypedParameter::declared).toList();
  }

  @Override
  @SuppressWarnings("unchecked")
  public P with(Parameters values) {
    ProgramPolicy<P> configured = forComponent();
    Map<String, @Nullable Object> typed = new LinkedHashMap<>();
    for (TypedParameter parameter : caller.declared.parameters()) {
      typed.put(parameter.name(), parameter.read(values));
    }
    configured.parametersJson = AnswerReader.JSON.writeValueAsString(typed);
    caller
        .declared
        .usage()
        .forEach(name -> configured.halfLivesMs.put(name, values.durationMs(name)));
    return (P) configured;
  }

  @Override
  public void attach(PolicyContext attached) {
    context = attached;
    halfLivesMs.values().forEach(attached::usage);
  }

  @Override
  public void onStart(Work work) {
    if (takes("start")) {
      tell("start", work, call -> {});
    }
  }

  @Override
  public void onEnd(EndedWork ended) {
    if (takes("end")) {
      tell(
          "end",
          ended.work(),
          call -> {
            call.time("end_ms", ended.endMs());
            call.json.writeStringProperty("ending", ChoiceKind.word(ended.ending()));
          });
    }
  }

  private void tell(String name, Work work, Consumer<CallWriter> more) {
    Consumer<CallWriter> fields = call -> call.object("work", work, CallWriter::work);
    call(name, randomNow(name, work.id()), fields.andThen(more), List.of(), answer -> true);
  }

  boolean takes(String call) {
    return caller.declared.calls().contains(call);
  }

  PolicyContext context() {
    return Objects.requireNonNull(context);
  }

  double randomNow(String call, String subject) {
    return context().random(call + "|" + context().nowMs() + "|" + subject);
  }

  /**
   * Makes a call, and writes to the memory what its answer says to.
   *
   * @param fields writes what this kind of call has beyond the context
   * @param answerFields what its answer may have beyond the memory's changes
   * @param decoder checks the whole answer, so that a bad one changes nothing
   */
  <T> T call(
      String name,
      double random,
      Consumer<CallWriter> fields,
      List<String> answerFields,
      Function<AnswerFields, T> decoder) {
    PolicyContext seen = context();
    CallWriter call = new CallWriter(name);
    call.json.writeNumberProperty("now_ms", seen.nowMs()).writeNumberProperty("random", random);
    writeContext(call, seen);
    fields.accept(call);
    List<String> allowed = new ArrayList<>(answerFields);
    allowed.add(REMEMBER);
    DecodedAnswer<T> decoded =
        caller.ask(
            call.finish(),
            answer ->
                new DecodedAnswer<>(
                    decoder.apply(answer.allowing(allowed)), answer.entries(REMEMBER)),
            () ->
                "the call '%s' of %s at %s"
                    .formatted(name, seen.name(), Figures.duration(seen.nowMs())));
    remember(decoded.writes(), seen.memory());
    return decoded.decision();
  }

  private void writeContext(CallWriter call, PolicyContext seen) {
    List<String> sees = caller.declared.sees();
    call.object("component", seen, CallWriter::component);
    call.json.writeName("parameters").writeRawValue(parametersJson);
    call.object("memory", seen.memory(), CallWriter::memory);
    if (sees.contains("running")) {
      call.objects("running", seen.running(), CallWriter::work);
    }
    if (sees.contains("waiting")) {
      call.objects("waiting", seen.waiting(), CallWriter::waiting);
    }
    if (sees.contains("balances")) {
      call.objects("balances", seen.balances(), CallWriter::balance);
    }
    if (!halfLivesMs.isEmpty()) {
      call.json.writeObjectPropertyStart("usage");
      halfLivesMs.forEach((name, ms) -> call.object(name, seen.usage(ms), CallWriter::usage));
      call.json.writeEndObject();
    }
  }

  /** Removals come first, to make room in a memory that is full. */
  private static void remember(Map<String, JsonNode> writes, Memory memory) {
    writes.forEach(
        (key, value) -> {
          if (value.isNull()) {
            memory.remove(key);
          }
        });
    writes.forEach(
        (key, value) -> {
          if (!value.isNull()) {
            memory.putText(key, AnswerReader.JSON.writeValueAsString(value));
          }
        });
  }

  /** The call that both kinds of selection make. */
  Candidate pick(List<Candidate> candidates, Choice choice) {
    return call(
        "choose",
        choice.random().getAsDouble(),
        call -> {
          call.choice(choice);
          call.objects("candidates", candidates, CallWriter::candidate);
        },
        List.of("choice"),
        answer -> candidates.get((int) answer.whole("choice", 0, candidates.size() - 1L)));
  }
}
