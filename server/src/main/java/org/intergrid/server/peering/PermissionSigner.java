package org.intergrid.server.peering;

import com.google.protobuf.ByteString;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.intergrid.protocol.wire.Permission;

/** Signs the permissions that leave a deployment, and knows them when they come back. */
public final class PermissionSigner {
  private static final String ALGORITHM = "Ed25519";

  private final PrivateKey secret;
  private final PublicKey known;

  /** From encoded keys. */
  public PermissionSigner(byte[] privateKey, byte[] publicKey) {
    try {
      KeyFactory keys = KeyFactory.getInstance(ALGORITHM);
      secret = keys.generatePrivate(new PKCS8EncodedKeySpec(privateKey));
      known = keys.generatePublic(new X509EncodedKeySpec(publicKey));
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  public static KeyPair newKeys() {
    try {
      return KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  /** The signature covers every other field. */
  public Permission sign(Permission permission) {
    try {
      Signature signature = Signature.getInstance(ALGORITHM);
      signature.initSign(secret);
      signature.update(content(permission));
      return permission.toBuilder().setSignature(ByteString.copyFrom(signature.sign())).build();
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  boolean signed(Permission permission) {
    try {
      Signature signature = Signature.getInstance(ALGORITHM);
      signature.initVerify(known);
      signature.update(content(permission));
      return signature.verify(permission.getSignature().toByteArray());
    } catch (SignatureException malformed) {
      return false;
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  private static byte[] content(Permission permission) {
    return permission.toBuilder().clearSignature().build().toByteArray();
  }

  private static IllegalStateException unsupported(GeneralSecurityException cause) {
    return new IllegalStateException("cannot sign with " + ALGORITHM, cause);
  }
}
