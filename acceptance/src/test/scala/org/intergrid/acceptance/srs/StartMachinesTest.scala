package org.intergrid.acceptance.srs

import org.intergrid.protocol.wire._

import scala.jdk.CollectionConverters._

class StartMachinesTest extends UseCase {
  private val slow = "boot-time: 1m, bandwidth: 10MB, image-cache: 2GB"
  private val furnished =
    "duration: 1h, image: {name: i, size: 1GB}, services: [{name: web, deploy-time: 30s}]"

  Feature("SRS 3.5: initiation of virtual machines and service deployment") {
    Scenario("the image is fetched, the machines boot, and the services are deployed") {
      val result =
        alone(shared(8, slow), request("r", 4, furnished), request("cached", 4, furnished, "10m"))
          .run()
      result.start("r") shouldBe 190.0 +- 1
      result.start("cached") shouldBe 690.0 +- 1
      result.sent[DeployServices].map(_.getServices(0).getName) shouldBe Seq("web", "web")
    }

    Scenario("the message timeout is reached: the permission lapses, and is refused as expired") {
      val result = alone(shared(8), request("r", 8)).late[RedeemPermission](60).run()
      result.releases().asScala shouldBe Seq(Cause.LAPSED, Cause.FINISHED)
      result.recorded[RedemptionRefused].map(_.getCause) shouldBe Seq(Cause.LAPSED)
      result.start("r") shouldBe 60.0 +- 1
      result.end("r").getRetries shouldBe 0
    }

    Scenario("the provider refuses a permission that it does not know, or that was altered") {
      val forgeries = Seq[Permission.Builder => Permission.Builder](_.setId("x"), _.setSlots(8))
      for (forge <- forgeries) {
        val result = alone(shared(8), request("r", 4))
          .first[RedeemPermission] { real =>
            val forged = forge(real.getPermission.toBuilder).setJobId("another")
            Seq(real.toBuilder.setPermission(forged).build, real)
          }
          .run()
        result.recorded[RedemptionRefused].map(_.getCause) shouldBe Seq(Cause.UNKNOWN_PERMISSION)
        result.recorded[LeaseStarted] should have size 1
      }
    }

    Scenario("the provider refuses a permission that has been used") {
      val result = alone(shared(8), request("r", 4))
        .first[RedeemPermission](redemption => Seq(redemption, redemption))
        .run()
      result.recorded[RedemptionRefused].map(_.getCause) shouldBe Seq(Cause.ALREADY_USED)
      result.recorded[LeaseStarted] should have size 1
      result.outcome("r") shouldBe Outcome.COMPLETED
    }

    Scenario("the permission cannot be fully honoured") {
      val result = alone(
        shared(8),
        request("r", 8, "duration: 1h, start-at: 1h"),
        "{at: 30m, fail: {site: a/s, slots: 1, for: 1h}}"
      ).run()
      result.recorded[HoldReleased].head.getViolation shouldBe true
      result.start("r") shouldBe 5400.0 +- 1
    }

    Scenario("a step that keeps failing uses up the retries, and its slots are released") {
      for ((step, reason) <- Seq("fetch" -> "image", "boot" -> "boot", "deploy" -> "deployment")) {
        val result =
          alone(
            shared(8, s"$slow, $step-failure: 100%"),
            request("r", 8, s"$furnished, retries: 1")
          )
            .run()
        result.outcome("r") shouldBe Outcome.FAILED
        result.end("r").getReason should include(reason)
        result.releases().asScala shouldBe Seq.fill(2)(Cause.SETUP_FAILED)
      }
    }

    Scenario("cancelling during the boot releases the machines") {
      val result =
        alone(shared(8, slow), request("r", 8, furnished), "{at: 2m, destroy: {request: r}}").run()
      result.releases().asScala shouldBe Seq(Cause.HANDED_BACK)
      result.end("r").hasStartMs shouldBe false
      result.finish("r") shouldBe 120.0 +- 1
    }
  }
}
