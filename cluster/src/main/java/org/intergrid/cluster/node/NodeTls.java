package org.intergrid.cluster.node;

import akka.actor.ActorSystem;
import akka.remote.artery.tcp.SSLEngineProvider;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.cluster.tls.Identity;
import org.slf4j.LoggerFactory;
import scala.Option;

/**
 * Mutual TLS between nodes. The authority also signs for users and peers, so each end must show the
 * role of a node. Any node may speak for any other, so host names are not compared.
 */
public final class NodeTls implements SSLEngineProvider {
  static final String FOLDER = "intergrid.certs";

  private final SSLContext context;

  /** Called by Akka. */
  public NodeTls(ActorSystem system) {
    context = new Credentials(Path.of(system.settings().config().getString(FOLDER))).sslContext();
  }

  static boolean isNode(Optional<Identity> identity) {
    return identity.filter(holder -> holder.role() == Identity.CertificateRole.NODE).isPresent();
  }

  @Override
  public SSLEngine createServerSSLEngine(String host, int port) {
    SSLEngine engine = engine(host, port, false);
    engine.setNeedClientAuth(true);
    return engine;
  }

  @Override
  public SSLEngine createClientSSLEngine(String host, int port) {
    return engine(host, port, true);
  }

  private SSLEngine engine(String host, int port, boolean client) {
    SSLEngine engine = context.createSSLEngine(host, port);
    engine.setUseClientMode(client);
    engine.setEnabledProtocols(new String[] {"TLSv1.3"});
    return engine;
  }

  @Override
  public Option<Throwable> verifyClientSession(String host, SSLSession session) {
    return objection(session);
  }

  @Override
  public Option<Throwable> verifyServerSession(String host, SSLSession session) {
    return objection(session);
  }

  private static Option<Throwable> objection(SSLSession session) {
    try {
      X509Certificate peer = (X509Certificate) session.getPeerCertificates()[0];
      if (isNode(Identity.of(peer))) {
        return Option.empty();
      }
      String reason = peer.getSubjectX500Principal().getName() + " is not a node";
      LoggerFactory.getLogger(NodeTls.class).warn("Refused a connection: {}", reason);
      return Option.apply(new SSLPeerUnverifiedException(reason));
    } catch (SSLPeerUnverifiedException e) {
      return Option.apply(e);
    }
  }
}
