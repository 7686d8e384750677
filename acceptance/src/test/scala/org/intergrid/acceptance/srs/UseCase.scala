package org.intergrid.acceptance.srs

import com.google.protobuf.Message
import org.intergrid.acceptance.RecordedRun
import org.scalatest.featurespec.AnyFeatureSpec
import org.scalatest.matchers.should.Matchers

import scala.jdk.CollectionConverters._
import scala.reflect.{ClassTag, classTag}

/** One use case of the requirements specification. Every run also passes the audit. */
abstract class UseCase extends AnyFeatureSpec with Matchers {
  private def kind[T: ClassTag]: Class[T] = classTag[T].runtimeClass.asInstanceOf[Class[T]]

  implicit class RunQueries(result: RecordedRun) {
    def recorded[T <: Message: ClassTag]: Seq[T] = result.events(kind[T]).asScala.toSeq

    def sent[T <: Message: ClassTag]: Seq[T] = result.messages(kind[T]).asScala.toSeq

    def first[T <: Message: ClassTag](change: T => Seq[Message]): RecordedRun =
      result.tamper(kind[T], (message: T) => change(message).asJava)

    def late[T <: Message: ClassTag](seconds: Long): RecordedRun = result.holdUp(kind[T], seconds)
  }

  /** A site that is wholly and firmly its grid's. */
  def shared(slots: Int, more: String = ""): String = RecordedRun.sharedSite("s", slots, more)

  /** A script step that submits a request in grid a. */
  def request(name: String, slots: Int, more: String = "duration: 1h", at: String = "0"): String =
    s"{at: $at, request: {name: $name, grid: a, slots: $slots, $more}}"

  /** Grid a alone, with one site. */
  def alone(site: String, script: String*): RecordedRun =
    RecordedRun.of(s"grids: [{name: a, sites: [$site]}]\nscript: [${script.mkString(",")}]")

  /** Grids a and b, with a site each unless it is empty, and a contract each way. */
  def pair(a: String, b: String, script: String*): RecordedRun = RecordedRun.of(
    s"""grids: [{name: a, sites: [$a]}, {name: b, sites: [$b]}]
       |peering: [{between: [a, b]}]
       |script: [${script.mkString(",")}]""".stripMargin
  )
}
