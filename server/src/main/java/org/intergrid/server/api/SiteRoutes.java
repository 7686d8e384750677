package org.intergrid.server.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.DrainSite;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SitePresence;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Operation;
import org.intergrid.server.http.Page;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.http.Routes;
import org.intergrid.server.wire.ListSite;
import org.intergrid.sim.scenario.keys.SiteKeys;
import tools.jackson.databind.node.ObjectNode;

/** Shows, adds, changes and removes sites. */
public final class SiteRoutes implements Routes {
  private static final int MOST_SITES = 20_000;

  private final Components components;
  private final Sites sites;

  public SiteRoutes(Components components) {
    this.components = components;
    sites = new Sites(components);
  }

  @Override
  public String part() {
    return "sites";
  }

  @Override
  public Map<String, Operation> operations() {
    return Map.of(
        "listSites",
        this::list,
        "getSite",
        call -> Reply.json(200, SiteJson.of(sites.get(sites.named(call)))),
        "putSite",
        this::put,
        "removeSite",
        this::remove,
        "drainSite",
        call -> setDraining(call, true),
        "resumeSite",
        call -> setDraining(call, false));
  }

  private Reply list(Call call) {
    Page page = Page.of(call);
    Set<String> grids = Set.copyOf(components.grids(call));
    List<Address> rest =
        components.siteNames().stream()
            .filter(name -> name.compareTo(page.after()) > 0)
            .map(Address::site)
            .filter(site -> grids.contains(site.grid()))
            .toList();
    List<SiteSnapshot> found = new ArrayList<>();
    int step = page.limit() + 1;
    for (int from = 0; from < rest.size() && found.size() < step; from += step) {
      List<Address> some = rest.subList(from, Math.min(rest.size(), from + step));
      components.snapshots(some, SiteSnapshot.class).stream()
          .filter(Sites::isPresent)
          .forEach(found::add);
    }
    return page.reply(found, site -> site.getConfig().getName(), SiteJson::of);
  }

  private Reply put(Call call) throws IOException {
    String name = Sites.provided(call, sites.named(call));
    ObjectNode keys = JsonBodies.kebab(call.keys());
    Optional<SiteSnapshot> present = sites.find(name);
    SiteConfig config =
        SiteJson.isAnswer(keys) ? edited(call, name, keys, present) : config(call, name, keys);
    if (present.isPresent() && present.get().getConfig().equals(config)) {
      return Reply.json(200, SiteJson.of(sites.settled(name)));
    }
    if (components.siteNames().contains(name)) {
      refuseOtherNodes(config);
    }

    boolean isNew = present.isEmpty();
    if (isNew && components.siteNames().size() >= MOST_SITES) {
      throw Problem.conflict("this deployment has had " + MOST_SITES + " sites, and takes no more");
    }
    // The directory comes first, so that a crash here cannot leave a site that nothing restarts.
    components.send(call, Address.DIRECTORY, ListSite.newBuilder().setName(name).build());
    components.send(call, Address.site(name), config);
    if (sites.find(name).isEmpty()) {
      components.send(call, Address.site(name), SitePresence.newBuilder().setPresent(true).build());
    }
    return Reply.json(isNew ? 201 : 200, SiteJson.of(sites.settled(name)));
  }

  /** Even a site that has been removed keeps its nodes, since its history names them by number. */
  private void refuseOtherNodes(SiteConfig config) {
    for (SiteSnapshot site :
        components.snapshots(List.of(Address.site(config.getName())), SiteSnapshot.class)) {
      SiteConfig before = site.getConfig();
      if (!before.getName().isEmpty() && !before.getNodesList().equals(config.getNodesList())) {
        throw Problem.conflict(
            "nodes: a site keeps the nodes that it began with, or none; add the others as a new site");
      }
    }
  }

  /**
   * What GET answers has only some of a site's settings, so one that is sent back leaves the rest.
   */
  private SiteConfig edited(
      Call call, String name, ObjectNode answer, Optional<SiteSnapshot> present) {
    ObjectNode settings = SiteJson.settingsIn(JsonBodies.takeNames(answer, call, "grid"), name);
    if (present.isEmpty()) {
      return config(call, name, settings);
    }
    SiteConfig before = present.get().getConfig();
    ObjectNode edits = SiteJson.editsTo(present.get(), settings);
    SiteConfig read =
        config(
            call, name, Json.object().put(SiteKeys.SLOTS.name(), before.getSlots()).setAll(edits));
    SiteConfig.Builder after = before.toBuilder().setSlots(read.getSlots());
    if (edits.has(SiteKeys.BOOT_TIME.name())) {
      after.setBootMs(read.getBootMs());
    }
    if (edits.has(SiteKeys.PROVISIONING.name()) && read.hasProvisioning()) {
      after.setProvisioning(read.getProvisioning());
    } else if (edits.has(SiteKeys.PROVISIONING.name())) {
      after.clearProvisioning();
    }
    return after.build();
  }

  private SiteConfig config(Call call, String name, ObjectNode keys) {
    if (keys.has(SiteKeys.DRIVER.name())) {
      throw Problem.forbidden("driver: only the operator may enable one, in the scenario file");
    }
    if (keys.has(SiteKeys.ABSENT.name())
        || !List.of(name, call.path("site"))
            .contains(JsonBodies.take(keys, SiteKeys.NAME.name(), name))) {
      throw Problem.badRequest(
          "the path names the site, and DELETE removes it; leave out name and absent");
    }
    keys.put(SiteKeys.NAME.name(), call.path("site"));
    SiteConfig config = ReplacedSettings.read(components.scenario(), call.path("grid"), keys);
    if (!config.getName().equals(name)) {
      throw Problem.badRequest("a site's name may not begin or end with a space");
    }
    return config.toBuilder().setTiming(components.timing()).build();
  }

  private Reply remove(Call call) {
    String name = Sites.provided(call, sites.named(call));
    sites.get(name);
    components.send(call, Address.site(name), SitePresence.newBuilder().setPresent(false).build());
    // A site that is added again under this name must not begin drained.
    components.send(call, Address.site(name), DrainSite.getDefaultInstance());
    sites.settled(name);
    return Reply.empty(204);
  }

  private Reply setDraining(Call call, boolean draining) {
    String name = Sites.provided(call, sites.named(call));
    sites.get(name);
    components.send(call, Address.site(name), DrainSite.newBuilder().setDraining(draining).build());
    return Reply.json(200, SiteJson.of(sites.settled(name)));
  }
}
