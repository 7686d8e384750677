package org.intergrid.rma.leases;

import java.util.List;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.ImageCached;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.site.SiteSettings;

/** Machines whose steps take the configured times, and fail with the configured chances. */
final class SimulatedMachines implements Machines {
  // These are keys of random draws, and nobody reads them. Changing one changes seeded results.
  private static final String FETCH_DRAW = "the image could not be fetched";
  private static final String BOOT_DRAW = "the machines failed to boot";
  private static final String DEPLOY_DRAW = "service deployment failed";

  private final SiteSettings settings;
  private final ImageCache images;

  SimulatedMachines(SiteSettings settings, ImageCache images) {
    this.settings = settings;
    this.images = images;
  }

  @Override
  public SetUp start(HoldStateOrBuilder hold, long fetchMs, Context context) {
    return fetchMs > 0
        ? beginStep(hold, HoldPhase.FETCHING, fetchMs, context)
        : endFetch(hold, context);
  }

  @Override
  public SetUp deploy(HoldStateOrBuilder hold, List<Service> services, Context context) {
    long deployMs = services.stream().mapToLong(Service::getDeployMs).sum();
    return beginStep(hold, HoldPhase.DEPLOYING, deployMs, context);
  }

  @Override
  public SetUp onStepDue(HoldStateOrBuilder hold, Context context) {
    return switch (hold.getPhase()) {
      case FETCHING -> endFetch(hold, context);
      case BOOTING -> endBoot(hold, context);
      default -> endDeployment(hold, context);
    };
  }

  private SetUp endFetch(HoldStateOrBuilder hold, Context context) {
    SiteConfig config = settings.config();
    Image image = hold.getRedemption().getImage();
    if (!images.has(image) && fails(hold, config.getFetchFailure(), FETCH_DRAW, context)) {
      return SetUp.FETCH_FAILED;
    }
    if (!image.getName().isEmpty()
        && config.getImageCacheBytes() >= Math.max(1, image.getSizeBytes())) {
      context.record(ImageCached.newBuilder().setImage(image).build());
    }
    return config.getBootMs() > 0
        ? beginStep(hold, HoldPhase.BOOTING, config.getBootMs(), context)
        : endBoot(hold, context);
  }

  private SetUp endBoot(HoldStateOrBuilder hold, Context context) {
    return fails(hold, settings.config().getBootFailure(), BOOT_DRAW, context)
        ? SetUp.BOOT_FAILED
        : SetUp.BOOTED;
  }

  private SetUp endDeployment(HoldStateOrBuilder hold, Context context) {
    return fails(hold, settings.config().getDeployFailure(), DEPLOY_DRAW, context)
        ? SetUp.DEPLOY_FAILED
        : SetUp.DEPLOYED;
  }

  private SetUp beginStep(
      HoldStateOrBuilder hold, HoldPhase phase, long lengthMs, Context context) {
    // A step that went on regardless could outlast the window, whose slots are then another's.
    if (isTooLateToWork(hold.getPermission(), context.nowMs() + lengthMs)) {
      return SetUp.TOO_LATE;
    }
    context.record(Holds.advance(hold, phase, context.nowMs() + lengthMs).build());
    return SetUp.PENDING;
  }

  private static boolean fails(
      HoldStateOrBuilder hold, double chance, String draw, Context context) {
    return chance > 0 && context.random(draw, hold.getId()) < chance;
  }

  @Override
  public boolean checkForExit(HoldStateOrBuilder hold, Context context) {
    return false;
  }

  @Override
  public void stop(HoldStateOrBuilder hold, Context context) {
    // Simulated machines end with their hold.
  }

  @Override
  public long servicesDueMs(Permission permission) {
    return permission.getRunByMs();
  }

  @Override
  public boolean isTooLateToWork(Permission permission, long nowMs) {
    return nowMs > permission.getRunByMs();
  }
}
