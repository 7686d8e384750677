package org.intergrid.sim.results.listening;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.events.RunListener;

/** The listeners of one run, which are told in order. */
final class Listeners {
  private final List<RunListener> all = new ArrayList<>();

  Listeners(List<Supplier<? extends RunListener>> makers) {
    for (Supplier<? extends RunListener> maker : makers) {
      try {
        all.add(Objects.requireNonNull(maker.get(), "its supplier gave null"));
      } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        throw new CouldNotFinish("a listener could not be made: " + describe(cause), e);
      }
    }
  }

  <T> void tell(BiConsumer<RunListener, T> callback, T event) {
    for (RunListener listener : all) {
      try {
        callback.accept(listener, event);
      } catch (Exception | StackOverflowError | LinkageError | AssertionError e) {
        throw new CouldNotFinish(
            "the listener %s threw %s\n  on %s"
                .formatted(
                    listener.getClass().getName(),
                    describe(e),
                    Figures.printable(event.toString())),
            e);
      }
    }
  }

  /** With the first place in the user's own code. */
  private static String describe(Throwable thrown) {
    return Figures.printable(thrown.toString())
        + Stream.of(thrown.getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .filter(frame -> !frame.getClassName().startsWith(Listeners.class.getPackageName()))
            .findFirst()
            .map(frame -> "\n  at " + frame)
            .orElse("");
  }
}
