package org.intergrid.cluster.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/** A certificate authority in a folder. Each holder's {@link Credentials} get a folder inside. */
public final class Authority {
  private static final String KEY = "ca-key.pem";
  private static final Duration LIFE = Duration.ofDays(3650);
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} ._@+-]{0,63}");
  private static final Pattern HOST = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]{0,252}");

  private final Path folder;
  private final X509Certificate certificate;
  private final PrivateKey key;

  /** Opens an authority that {@link #create} made. */
  public Authority(Path folder) {
    this.folder = folder;
    certificate = Pem.certificates(folder.resolve(Credentials.AUTHORITY)).get(0);
    key = Pem.key(folder.resolve(KEY), certificate);
  }

  /** Makes a new authority, good for ten years. It never replaces one. */
  public static Authority create(Path folder) {
    if (Files.exists(folder.resolve(KEY)) || Files.exists(folder.resolve(Credentials.AUTHORITY))) {
      throw new BadInput(folder.toString(), 0, "already holds an authority; name another folder");
    }
    try {
      KeyPair keys = newKeys();
      X500Name name = new X500Name("CN=InterGrid authority " + UUID.randomUUID());
      X509v3CertificateBuilder draft =
          draft(name, name, keys, LIFE)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
      Files.createDirectories(folder);
      SecretFiles.create(folder.resolve(KEY), Pem.text(Pem.KEY, keys.getPrivate().getEncoded()));
      Files.writeString(folder.resolve(Credentials.AUTHORITY), signed(draft, keys.getPrivate()));
    } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
      throw new CouldNotFinish(folder + ": cannot create the authority: " + e, e);
    }
    return new Authority(folder);
  }

  /**
   * Issues credentials, and returns their folder.
   *
   * @param hosts the names and IP addresses at which a node is reached; none for a client
   */
  public Path issue(Identity holder, List<String> hosts, Duration life) {
    if (!NAME.matcher(holder.name()).matches()) {
      throw new BadInput(
          "'" + holder.name() + "' cannot be a name: use up to 64 letters, digits and . _ @ + -");
    }
    Path target = folder.resolve(holder.name());
    if (Files.exists(target)) {
      throw new BadInput(target.toString(), 0, "already exists; remove it to issue a new one");
    }
    try {
      KeyPair keys = newKeys();
      String issued = signed(leaf(holder, hosts, keys, life), key);
      Files.createDirectory(target);
      SecretFiles.create(
          target.resolve(Credentials.KEY), Pem.text(Pem.KEY, keys.getPrivate().getEncoded()));
      Files.writeString(target.resolve(Credentials.CERTIFICATE), issued);
      Files.copy(folder.resolve(Credentials.AUTHORITY), target.resolve(Credentials.AUTHORITY));
    } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
      throw new CouldNotFinish(target + ": cannot issue the certificate: " + e, e);
    }
    return target;
  }

  private X509v3CertificateBuilder leaf(
      Identity holder, List<String> hosts, KeyPair keys, Duration life)
      throws IOException, GeneralSecurityException {
    X500Name subject =
        new X500NameBuilder()
            .addRDN(BCStyle.OU, holder.role().toString())
            .addRDN(BCStyle.CN, new DERUTF8String(holder.name()))
            .build();
    X500Name issuer = X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
    KeyPurposeId[] purposes =
        holder.role() == Identity.CertificateRole.NODE
            ? new KeyPurposeId[] {KeyPurposeId.id_kp_clientAuth, KeyPurposeId.id_kp_serverAuth}
            : new KeyPurposeId[] {KeyPurposeId.id_kp_clientAuth};
    X509v3CertificateBuilder draft =
        draft(issuer, subject, keys, life)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purposes))
            .addExtension(
                Extension.authorityKeyIdentifier,
                false,
                new JcaX509ExtensionUtils()
                    .createAuthorityKeyIdentifier(certificate.getPublicKey()));
    if (!hosts.isEmpty()) {
      GeneralName[] names = hosts.stream().map(Authority::hostName).toArray(GeneralName[]::new);
      draft.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
    }
    return draft;
  }

  private static GeneralName hostName(String host) {
    if (IPAddress.isValid(host)) {
      return new GeneralName(GeneralName.iPAddress, host);
    }
    if (!HOST.matcher(host).matches()) {
      throw new BadInput("'" + host + "' is neither a host name nor an IP address");
    }
    return new GeneralName(GeneralName.dNSName, host);
  }

  private static KeyPair newKeys() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    return generator.generateKeyPair();
  }

  private static X509v3CertificateBuilder draft(
      X500Name issuer, X500Name subject, KeyPair keys, Duration life)
      throws IOException, GeneralSecurityException {
    Instant now = Instant.now();
    return new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(127, new SecureRandom()),
            // Another host's clock may be behind.
            Date.from(now.minus(Duration.ofHours(1))),
            Date.from(now.plus(life)),
            subject,
            keys.getPublic())
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(keys.getPublic()));
  }

  private static String signed(X509v3CertificateBuilder draft, PrivateKey key)
      throws IOException, OperatorCreationException {
    return Pem.text(
        Pem.CERTIFICATE,
        draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)).getEncoded());
  }
}
