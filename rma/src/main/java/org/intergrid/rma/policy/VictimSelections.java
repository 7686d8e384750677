package org.intergrid.rma.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.policy.VictimSelection;

/** The bundled rules for whom to evict. Their sorts are stable, so the newest goes in a tie. */
public final class VictimSelections {
  private VictimSelections() {}

  /** Disturbs as few requests as it can. */
  public static final class Fewest implements VictimSelection {
    @Override
    public String name() {
      return "fewest";
    }

    @Override
    public String summary() {
      return "As few guests as will do: the widest, until one is enough, and then the narrowest such.";
    }

    @Override
    public List<RunningGuest> order(List<RunningGuest> guests, int neededSlots) {
      List<RunningGuest> widestFirst = new ArrayList<>(guests);
      widestFirst.sort(Comparator.comparingInt(RunningGuest::slots).reversed());
      int taken = 0;
      int lacking = neededSlots;
      while (widestFirst.get(taken).slots() < lacking) {
        lacking -= widestFirst.get(taken++).slots();
      }
      RunningGuest last = widestFirst.get(taken);
      for (RunningGuest guest : widestFirst.subList(taken, widestFirst.size())) {
        if (guest.slots() >= lacking && guest.slots() < last.slots()) {
          last = guest;
        }
      }
      List<RunningGuest> victims = new ArrayList<>(widestFirst.subList(0, taken));
      victims.add(last);
      return victims;
    }
  }

  /** Lets a guest grow safer the longer it has run. */
  public static final class Newest implements VictimSelection {
    @Override
    public String name() {
      return "newest";
    }

    @Override
    public String summary() {
      return "The guests that started last.";
    }

    @Override
    public List<RunningGuest> order(List<RunningGuest> guests, int neededSlots) {
      return guests;
    }
  }

  /** Wastes little slot time, at the cost of more victims. */
  public static final class LeastWork implements VictimSelection {
    @Override
    public String name() {
      return "least-work";
    }

    @Override
    public String summary() {
      return "The guests that have used the least slot time, and so lose the least.";
    }

    @Override
    public List<RunningGuest> order(List<RunningGuest> guests, int neededSlots) {
      return guests.stream().sorted(Comparator.comparingLong(RunningGuest::usedSlotMs)).toList();
    }
  }
}
