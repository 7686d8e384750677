package org.intergrid.server.http;

import java.util.Set;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import tools.jackson.databind.JsonNode;

/**
 * One operation of the OpenAPI document.
 *
 * @param roles who may call it besides admins
 * @param open whether it needs no credentials
 */
record Route(
    String id,
    String method,
    String path,
    Set<CertificateRole> roles,
    boolean open,
    long maxBodyBytes,
    JsonNode bodySchema,
    Operation operation) {}
