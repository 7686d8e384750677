package org.intergrid.cluster.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;
import org.intergrid.protocol.BadInput;

/** Certificates and PKCS #8 keys as text, the form that curl and OpenSSL read. */
final class Pem {
  static final String CERTIFICATE = "CERTIFICATE";
  static final String KEY = "PRIVATE KEY";

  private Pem() {}

  static String text(String label, byte[] body) {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(new PemObject(label, body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** The certificates in a file, of which there is at least one. */
  static List<X509Certificate> certificates(Path file) {
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      List<X509Certificate> all = new ArrayList<>();
      for (byte[] body : blocks(file, CERTIFICATE)) {
        all.add((X509Certificate) factory.generateCertificate(new ByteArrayInputStream(body)));
      }
      return all;
    } catch (CertificateException e) {
      throw new BadInput(file.toString(), 0, "a damaged certificate: " + e.getMessage());
    }
  }

  /** The private key that goes with a certificate. */
  static PrivateKey key(Path file, X509Certificate certificate) {
    try {
      return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
          .generatePrivate(new PKCS8EncodedKeySpec(blocks(file, KEY).get(0)));
    } catch (GeneralSecurityException e) {
      throw new BadInput(file.toString(), 0, "not a key of the certificate's kind");
    }
  }

  private static List<byte[]> blocks(Path file, String label) {
    List<byte[]> blocks = new ArrayList<>();
    try (PemReader reader = new PemReader(new StringReader(read(file)))) {
      for (PemObject block = reader.readPemObject();
          block != null;
          block = reader.readPemObject()) {
        if (block.getType().equals(label)) {
          blocks.add(block.getContent());
        }
      }
    } catch (IOException | DecoderException e) {
      throw new BadInput(file.toString(), 0, "one of its PEM blocks is damaged or cut short");
    }
    if (blocks.isEmpty()) {
      throw new BadInput(file.toString(), 0, "has no -----BEGIN " + label + "----- block");
    }
    return blocks;
  }

  private static String read(Path file) {
    try {
      // The reader wants each marker on a line of its own. An editor's byte-order mark, an
      // indent, or a file joined on without a line end would hide it. A comment is meant to.
      return Files.readString(file, StandardCharsets.ISO_8859_1)
          .replaceAll("(?m)^[ \t]*#.*", "")
          .replaceAll("-----(BEGIN|END) [^-]*-----", "\n$0\n");
    } catch (IOException e) {
      throw new BadInput(file.toString(), 0, "cannot be read; `intergrid certs` creates it");
    }
  }
}
