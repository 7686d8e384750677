package org.intergrid.server.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.intergrid.cluster.history.HistoryReader;
import org.intergrid.cluster.history.wire.HistoryStatus;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.FoundViolation;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Operation;
import org.intergrid.server.http.Page;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.http.Routes;
import org.intergrid.sim.explain.DveStory;
import org.intergrid.sim.explain.StoryLine;
import org.intergrid.sim.history.PastEvent;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The routes that answer from the history. */
public final class HistoryRoutes implements Routes {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int POLLS_PER_WISH = 10;
  private static final int VIOLATIONS_LISTED = 100;

  private final Components components;
  private final Journal journal;
  private final HistoryReader history;

  public HistoryRoutes(Components components, Journal journal) {
    this.components = components;
    this.journal = journal;
    history = new HistoryReader(journal);
  }

  @Override
  public String part() {
    return "history";
  }

  @Override
  public Map<String, Operation> operations() {
    return Map.of(
        "listAccounts", call -> available(() -> accounts(call)),
        "getDveStory", call -> available(() -> story(call)),
        "getAudit", call -> available(this::audit),
        "getHistory", call -> available(() -> copy(call)));
  }

  private static Reply available(Supplier<Reply> answer) {
    try {
      return answer.get();
    } catch (CouldNotFinish e) {
      throw new Problem(503, "the history cannot be read just now");
    }
  }

  /** The history trails the present. Waiting for it lets callers see what they have just done. */
  private HistoryStatus caughtUp(long toMs) {
    long wantedMs = Math.min(toMs, components.host().nowMs() - 1);
    long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
    int polls = 0;
    do {
      Optional<HistoryStatus> status =
          history.status().filter(each -> each.getUntilMs() >= wantedMs);
      if (status.isPresent()) {
        return status.get();
      }
      if (polls++ % POLLS_PER_WISH == 0) {
        RoundPace.hurry(components.host(), wantedMs);
      }
      LockSupport.parkNanos(POLL.toNanos());
    } while (System.nanoTime() < deadlineNs);
    throw new Problem(503, "the history has not caught up with the present yet");
  }

  private static AskedSpan.SpanEnds span(Call call, long nowMs) {
    try {
      return new AskedSpan("from", call.query("from").orElse(""), "to", call.query("to").orElse(""))
          .at(nowMs);
    } catch (BadInput e) {
      throw Problem.badRequest(String.valueOf(e.getMessage()));
    }
  }

  private Reply accounts(Call call) {
    AskedSpan.SpanEnds span = span(call, components.host().nowMs());
    Page page = Page.of(call);
    Predicate<Accounts.ContractAccount> visible = visibleTo(call);
    Accounts accounts = new Accounts(span.fromMs(), span.toMs());
    accounts.addOpen(components.gateways(components.grids()), components.host().nowMs());
    // A loan that is settled now may have been in use in any earlier span.
    caughtUp(Times.NEVER);
    history.settlements(span.fromMs(), span.toMs()).forEach(accounts::addSettled);
    return page.reply(
            accounts.all().stream().filter(visible).toList(),
            Accounts.ContractAccount::key,
            HistoryRoutes::view)
        .with("History-Begins", Instant.ofEpochMilli(history.beginsMs()).toString());
  }

  private Predicate<Accounts.ContractAccount> visibleTo(Call call) {
    Predicate<Accounts.ContractAccount> visible = account -> true;
    if (!call.caller().isAdmin()) {
      visible = involving(components.peerOf(call).getGridsList());
    }
    return call.query("grid")
        .map(List::of)
        .map(HistoryRoutes::involving)
        .orElse(account -> true)
        .and(visible);
  }

  private static Predicate<Accounts.ContractAccount> involving(List<String> grids) {
    return account -> grids.contains(account.borrower) || grids.contains(account.lender);
  }

  private static JsonNode view(Accounts.ContractAccount account) {
    return Json.object()
        .put("borrower", account.borrower)
        .put("lender", account.lender)
        .set("slot_seconds", Json.seconds(account.slotMs))
        .set("amount", Json.money(account.amount))
        .set("unsettled_slot_seconds", Json.seconds(account.unsettledSlotMs))
        .set("unsettled_amount", Json.money(account.unsettledAmount));
  }

  private Reply story(Call call) {
    String id = call.path("id");
    Page page = Page.of(call);
    caughtUp(Times.NEVER);
    DveStory story = new DveStory(id);
    HistoryReader.StoredOpening oldest = history.openingBefore(Long.MIN_VALUE);
    oldest.opening().getEventsList().stream().map(PastEvent::of).forEach(story::accept);
    for (long number : history.segmentsAbout(id, oldest.segment())) {
      history.segment(number).getEventsList().stream().map(PastEvent::of).forEach(story::accept);
    }
    List<StoryLine> lines = story.lines();
    // Another's DVE is not found, so that nobody learns which ids exist.
    if (lines.isEmpty()
        || !(call.caller().isAdmin()
            || story.user().filter(call.caller()::mayActFor).isPresent())) {
      throw Problem.notFound(
          "the history, which begins at %s, has no DVE '%s'"
              .formatted(Instant.ofEpochMilli(oldest.opening().getAtMs()), id));
    }
    return page.reply(
        IntStream.range(0, lines.size()).boxed().toList(),
        index -> String.format(Locale.ROOT, "%010d", index),
        index -> view(lines.get(index)));
  }

  private static JsonNode view(StoryLine line) {
    return Json.object()
        .set("at", Json.time(line.atMs()))
        .put("source", line.component().toString())
        .put("text", line.text());
  }

  /** It does not wait, because it must also tell of an auditor that has fallen behind. */
  private Reply audit() {
    Optional<HistoryStatus> status = history.status();
    ObjectNode json =
        Json.object()
            .put("violations", status.map(HistoryStatus::getViolations).orElse(0L))
            .set("history_begins", Json.time(status.isEmpty() ? Times.NEVER : history.beginsMs()))
            .set(
                "checked_until",
                Json.time(status.map(HistoryStatus::getUntilMs).orElse(Times.NEVER)));
    ArrayNode items = json.putArray("items");
    for (FoundViolation violation : history.violations(VIOLATIONS_LISTED)) {
      items
          .addObject()
          .set("at", Json.time(violation.getAtMs()))
          .put("invariant", violation.getInvariant())
          .put("text", violation.getDetail());
    }
    return Reply.json(200, json);
  }

  private Reply copy(Call call) {
    long nowMs = components.host().nowMs();
    AskedSpan.SpanEnds span = span(call, nowMs);
    HistoryCopy copy = HistoryCopy.ofStored(journal, caughtUp(span.toMs()), span, nowMs);
    return new Reply(200, Map.of("Content-Type", "application/gzip"), copy::writeTo);
  }
}
