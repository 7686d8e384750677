package org.intergrid.sim.scenario.programs;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.intergrid.protocol.policy.QueueOrder.RankBasis;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.values.ChoiceKind;

/**
 * What a program says of itself, in answer to {@code hello}.
 *
 * @param sees the costlier parts of the context that its calls are to carry
 * @param calls the optional calls that it takes
 * @param usage the parameters that are half-lives of usage that it sees
 * @param queueLimit how many of the waiting jobs a scheduler sees
 */
record ProgramDeclaration(
    String name,
    String kind,
    String summary,
    List<TypedParameter> parameters,
    List<String> sees,
    List<String> calls,
    List<String> usage,
    int queueLimit,
    int mostAsked,
    RankBasis basis,
    boolean ordersSites) {
  static final int PROTOCOL = 1;
  static final String SCHEDULER = "scheduler";
  static final String QUEUE_ORDER = "queue-order";
  static final String SITE_SELECTION = "site-selection";
  static final String PEER_SELECTION = "peer-selection";

  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");
  private static final List<String> COMMON_FIELDS =
      List.of("protocol", "name", "kind", "summary", "parameters", "sees", "calls", "usage");

  /** Greets a process that has just started. */
  static ProgramDeclaration askOf(ProgramProcess process) {
    String hello = "{\"call\":\"hello\",\"protocols\":[" + PROTOCOL + "]}";
    return of(process.exchange(0, hello.getBytes(StandardCharsets.US_ASCII)));
  }

  static ProgramDeclaration of(AnswerFields fields) {
    long protocol = fields.whole("protocol", 1, Integer.MAX_VALUE);
    if (protocol != PROTOCOL) {
      throw new BadAnswer(
          "speaks protocol %d, and this InterGrid speaks only %d".formatted(protocol, PROTOCOL));
    }
    String kind =
        fields.choice("kind", List.of(SCHEDULER, QUEUE_ORDER, SITE_SELECTION, PEER_SELECTION));
    fields.allowing(Stream.concat(COMMON_FIELDS.stream(), fieldsOf(kind)).toList());
    List<TypedParameter> parameters =
        fields.objects("parameters").stream().map(TypedParameter::of).toList();
    if (parameters.stream().map(TypedParameter::name).distinct().count() < parameters.size()) {
      throw new BadAnswer("gave two parameters one name");
    }
    List<String> durations =
        parameters.stream()
            .filter(parameter -> parameter.type().equals(TypedParameter.DURATION))
            .map(TypedParameter::name)
            .toList();
    if (!durations.containsAll(fields.texts("usage"))) {
      throw new BadAnswer("must list in \"usage\" only parameters whose type is duration");
    }
    return new ProgramDeclaration(
        name(fields),
        kind,
        Figures.printable(fields.text("summary")),
        parameters,
        fields.choices(
            "sees",
            kind.equals(SCHEDULER)
                ? List.of("running", "waiting", "balances", "nodes")
                : List.of("running", "waiting", "balances")),
        fields.choices(
            "calls",
            kind.equals(PEER_SELECTION) ? List.of("start", "end", "ask") : List.of("start", "end")),
        fields.texts("usage"),
        limit(fields, "queue_limit"),
        limit(fields, "most_asked"),
        basis(fields),
        fields.flag("orders_sites", true));
  }

  private static Stream<String> fieldsOf(String kind) {
    return switch (kind) {
      case SCHEDULER -> Stream.of("queue_limit");
      case QUEUE_ORDER -> Stream.of("basis", "orders_sites");
      case PEER_SELECTION -> Stream.of("most_asked");
      default -> Stream.empty();
    };
  }

  static String name(AnswerFields fields) {
    String name = fields.text("name");
    if (!NAME.matcher(name).matches()) {
      throw new BadAnswer(
          "gave the name %s; use a-z, and then up to 63 of a-z, 0-9 and -"
              .formatted(AnswerReader.shown(name)));
    }
    return name;
  }

  private static int limit(AnswerFields fields, String name) {
    return fields.has(name) ? (int) fields.whole(name, 1, Integer.MAX_VALUE) : Integer.MAX_VALUE;
  }

  private static RankBasis basis(AnswerFields fields) {
    List<String> words = Stream.of(RankBasis.values()).map(ChoiceKind::word).toList();
    return fields.has("basis")
        ? RankBasis.values()[words.indexOf(fields.choice("basis", words))]
        : RankBasis.ANYTHING;
  }
}
