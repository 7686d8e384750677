package org.intergrid.acceptance.srs

import org.intergrid.acceptance.RecordedRun
import org.intergrid.protocol.wire._

class RequireResourcesTest extends UseCase {
  Feature("SRS 3.2: a client application requires resources") {
    Scenario("the request is fulfilled") {
      val result = alone(shared(8, "boot-time: 2m"), request("r", 8)).run()
      result.sent[Demand].map(_.getSlots) shouldBe Seq(8)
      result.outcome("r") shouldBe Outcome.COMPLETED
      result.start("r") shouldBe 120.0 +- 1
      result.finish("r") - result.start("r") shouldBe 3600.0 +- 0.001
    }

    Scenario("an advance reservation keeps its slots against later requests") {
      val result = alone(
        shared(8, "boot-time: 2m"),
        request("reserved", 8, "duration: 1h, start-at: 2h"),
        request("long", 8, "duration: 3h", at = "1m")
      ).run()
      result.start("reserved") shouldBe 7200
      result.start("long") shouldBe 3 * 3600 + 120
    }

    Scenario("the request's timeout is reached") {
      val result = alone(
        shared(8),
        "{at: 0, outage: {gateway: a, for: 1h}}",
        request("r", 8, "duration: 1h, max-wait: 5m", at = "1m")
      ).run()
      result.outcome("r") shouldBe Outcome.TIMED_OUT
      result.finish("r") should be < 600.0
      result.sites("r") shouldBe empty
    }

    Scenario("the request cannot be accepted") {
      val result = alone(
        shared(8),
        request("wide", 9),
        request("first", 8),
        request("hurried", 8, "duration: 1h, max-wait: 59m", at = "1"),
        request("due", 8, "duration: 1h, deadline: 119m", at = "2"),
        request("just", 8, "duration: 1h, deadline: 121m", at = "3")
      ).run()
      result.end("wide").getReason should include("more slots")
      result.end("hurried").getReason should include("max-wait")
      result.end("due").getReason should include("deadline")
      result.finish("due") should be < 3.0
      result.outcome("just") shouldBe Outcome.COMPLETED
    }

    Scenario("cancelling at any moment rolls back whatever was allocated") {
      for (at <- Seq("10ms", "1s", "2500ms", "3500ms", "4120ms", "4500ms", "30s", "30m")) {
        val result: RecordedRun = pair(
          shared(4, "boot-time: 1m"),
          "{name: s, slots: 4, boot-time: 1m}",
          request("r", 8, "duration: 5h, placement: anywhere"),
          s"{at: $at, destroy: {request: r}}",
          request("all", 8, "duration: 1h, max-wait: 2m, placement: anywhere", at = "31m")
        ).run()
        result.outcome("r") shouldBe Outcome.CANCELLED
        result.outcome("all") shouldBe Outcome.COMPLETED
      }
    }
  }
}
