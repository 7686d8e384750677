package org.intergrid.acceptance.srs

import org.intergrid.acceptance.RecordedRun
import org.intergrid.protocol.wire._

import scala.jdk.CollectionConverters._

class RequestSlotsTest extends UseCase {
  private def guarded(keys: String, script: String*) = RecordedRun.of(
    s"grids: [{name: a, $keys, sites: [${shared(8)}]}]\nscript: [${script.mkString(",")}]"
  )

  Feature("SRS 3.3: the DVE Manager requests slots from its gateway") {
    Scenario("the request is fulfilled at the gateway's own site, and no peer is asked") {
      val result = pair(shared(8), shared(8), request("r", 8)).run()
      result.sites("r").asScala shouldBe Seq("a/s")
      result.sent[Offer] shouldBe empty
    }

    Scenario("the request is fulfilled from an estimate, once the provider confirms it") {
      val result = alone("{name: s, slots: 8}", request("r", 8)).run()
      result.times(classOf[SlotsConfirmed]).get(0) should be < result
        .times(classOf[PermissionIssued])
        .get(0)
      result.outcome("r") shouldBe Outcome.COMPLETED
    }

    Scenario("the provider refuses a stale estimate, and a peer fulfils the request") {
      val result = pair("{name: s, slots: 8}", shared(8), request("r", 8, at = "2m"))
        .job("a/s", "local", 60, 8, 7200, 7200)
        .run()
      result.sent[ConfirmationAnswer].map(_.getConfirmed) shouldBe Seq(false)
      result.recorded[OffersMade].head.getLendersList.asScala shouldBe Seq("b")
      result.sites("r").asScala shouldBe Seq("b/s")
    }

    Scenario("admission control refuses a user, and a user over quota") {
      val result = guarded(
        "admission: {policy: quota, deny: [guest], max-slots: 4}",
        request("denied", 1, "duration: 1h, user: guest"),
        request("within", 3, "duration: 1h, user: u1"),
        request("over", 2, "duration: 1h, user: u1", at = "1m"),
        request("other", 2, "duration: 1h, user: u2", at = "1m"),
        request("later", 4, "duration: 1h, user: u1", at = "2h")
      ).run()
      result.end("denied").getReason should include("not admitted")
      result.end("over").getReason should include("quota")
      Seq("within", "other", "later").map(result.outcome).toSet shouldBe Set(Outcome.COMPLETED)
    }

    Scenario("the allocation would breach the provisioning policy") {
      val result = guarded(
        "max-request-slots: 4, max-request-duration: 2h",
        request("wide", 5),
        request("long", 1, "duration: 3h")
      ).run()
      result.end("wide").getReason should include("provisioning limits")
      result.end("long").getReason should include("provisioning limits")
    }

    Scenario("the timeout is reached when no lender answers") {
      val result = pair(
        "",
        shared(8),
        "{at: 0, cut: {between: [a, b], for: 1h}}",
        request("hurried", 4, "duration: 1h, max-wait: 5m", at = "1m"),
        request("patient", 4, at = "1m")
      ).run()
      result.outcome("hurried") shouldBe Outcome.TIMED_OUT
      result.start("patient") should (be > 3600.0 and be < 4200.0)
    }

    Scenario("a soft request is partially fulfilled, with the most that any one site has") {
      val result = pair(shared(4), shared(6), request("r", 8, "duration: 1h, min-slots: 2")).run()
      result.end("r").getSlots shouldBe 6
    }

    Scenario("when one part is refused, the parts already booked are rolled back") {
      val result = pair(
        shared(4),
        "{name: s, slots: 4, provisioning: {policy: estimates, period: 1d}}",
        request("r", 8, "duration: 1h, max-wait: 10m, placement: anywhere", at = "2m"),
        request("next", 4, at = "3m")
      ).job("b/s", "local", 60, 4, 7200, 7200).run()
      result.outcome("r") shouldBe Outcome.REJECTED
      result.sites("r") shouldBe empty
      result.events(classOf[BookingDropped]).asScala.map(_.getReason) should contain(
        "it was withdrawn"
      )
      result.sites("next").asScala shouldBe Seq("a/s")
      result.start("next") should be < 185.0
    }
  }
}
