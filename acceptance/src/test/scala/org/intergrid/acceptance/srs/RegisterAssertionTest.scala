package org.intergrid.acceptance.srs

import org.intergrid.protocol.wire._

class RegisterAssertionTest extends UseCase {
  private def firm(horizon: String, more: String = "") =
    s"{name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%, horizon: $horizon}$more}"

  Feature("SRS 3.1: registration of resource assertions") {
    Scenario("the assertion is registered, and the site saves the id") {
      val result = alone(firm("1d"), request("r", 4)).run()
      val registered = result.recorded[AssertionRegistered].head
      registered.getAssertion.getSlots.getSlots(0) shouldBe 4
      result
        .recorded[RegistrationEnded]
        .head
        .getRegistrationId shouldBe registered.getRegistrationId
      result.recorded[PermissionIssued].head.getPermission.getRegistrationId shouldBe
        registered.getRegistrationId
    }

    Scenario("an assertion too short to boot in is rejected") {
      val result = alone(firm("5m", ", boot-time: 10m"), request("r", 1, "duration: 1s")).run()
      result.recorded[AssertionRejected].head.getReason should include("boot")
      result.recorded[AssertionRegistered] shouldBe empty
      result.outcome("r") shouldBe Outcome.REJECTED
    }

    Scenario("a renewal, at half the horizon, carries the allocations on") {
      val result =
        alone(firm("4h"), request("r", 4, "duration: 3h"), request("next", 4, at = "150m")).run()
      val first = result.recorded[AssertionRegistered].head
      val renewal = result.recorded[AssertionRegistered].apply(1)
      renewal.getAssertion.getRenews shouldBe first.getRegistrationId
      renewal.getAssertion.getStartMs / 1000.0 shouldBe 7200.0 +- 10
      result.start("next") shouldBe result.finish("r")
    }

    Scenario("an estimate is registered, and holds nothing") {
      val result = alone("{name: s, slots: 8}").job("a/s", "local", 1, 8, 600, 600).run()
      result.recorded[AssertionRegistered].head.getAssertion.getFirm shouldBe false
      result.start("local") shouldBe 1
    }

    Scenario("slots that are published already are not registered twice") {
      val result = alone(firm("1d"), request("r", 4), request("more", 4))
        .first[Assertion](assertion => Seq(assertion, assertion))
        .run()
      result.recorded[AssertionRejected].head.getReason should include("already")
      result.start("more") shouldBe result.finish("r")
    }

    Scenario("the registration times out, and both sides roll back") {
      val result = alone("{name: s, slots: 8, provisioning: {policy: free-windows, period: 1h}}")
        .job("a/s", "local", 1, 8, 600, 600)
        .late[Assertion](300)
        .run()
      result.recorded[RegistrationEnded].head.getFailure should include("timed out")
      result.recorded[AssertionRejected].head.getReason should include("timed out")
      withClue("the local job gets the four hours that were set aside: ") {
        result.start("local") should be < 60.0
      }
    }
  }
}
