package org.intergrid.acceptance.srs

import org.intergrid.acceptance.RecordedRun
import org.intergrid.protocol.wire._

import scala.jdk.CollectionConverters._

class HandleInterGridRequestTest extends UseCase {
  private def chain(limit: String, script: String*) = RecordedRun.of(
    s"""max-hops: 2
       |grids: [{name: a}, {name: b, sites: [${shared(2)}]}, {name: c, sites: [${shared(8)}]}]
       |peering: [{between: [a, b]$limit}, {between: [b, c]}]
       |script: [${script.mkString(",")}]""".stripMargin
  )

  Feature("SRS 3.4: handling InterGrid requests") {
    Scenario("the request is accepted at the lender's own site") {
      val result = chain("", request("r", 2)).run()
      result.recorded[LoanGranted].map(_.getPermission.getPathList.asScala) shouldBe
        Seq(Seq("a", "b"))
      result.sent[Offer] should have size 1
    }

    Scenario("the lender passes the offer on, and the permission comes back through it") {
      val result = chain("", request("r", 8)).run()
      result.recorded[LoanGranted].map(_.getPermission.getPathList.asScala) shouldBe
        Seq.fill(2)(Seq("a", "b", "c"))
      result.outcome("r") shouldBe Outcome.COMPLETED
    }

    Scenario("an offer from a negotiation that the lender started is rejected") {
      val result = chain("", request("r", 2))
        .first[Offer](offer => Seq(offer.toBuilder.clearPath.addPath("b").addPath("a").build))
        .run()
      result.end("r").getReason should include("came back")
    }

    Scenario("the request cannot be accepted under the contract") {
      val result = chain(", max-slots: 4", request("r", 5)).run()
      result.end("r").getReason should include("contract")
      result.sent[Offer] should have size 1
    }

    Scenario("the request is partially accepted") {
      val result = chain(", max-slots: 6", request("r", 8, "duration: 1h, min-slots: 3")).run()
      result.end("r").getSlots shouldBe 6
    }

    Scenario("the timeout is reached further along the path") {
      val result = chain(
        "",
        "{at: 0, cut: {between: [b, c], for: 1h}}",
        request("r", 8, "duration: 1h, max-wait: 2m", at = "1m")
      ).run()
      result.recorded[OffersClosed].head.getSilentList.asScala shouldBe Seq("c")
      result.outcome("r") shouldBe Outcome.TIMED_OUT
    }

    Scenario("a permission that is not heard of in time is cancelled along the whole path") {
      val result = chain("", request("r", 8)).late[PermissionGranted](60).run()
      result.sent[WithdrawPermission] should not be empty
      result.recorded[HoldReleased].head.hasTenure shouldBe false
      result.sites("r").asScala shouldBe Seq("c/s")
      result.end("r").getRetries shouldBe 0
    }
  }
}
