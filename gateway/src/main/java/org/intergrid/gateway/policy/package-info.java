/**
 * What governs a gateway's decisions: its settings, its contracts, the reasons that it gives for
 * having no slots, and the bundled policies for admission, site selection, peer selection, pricing
 * and queue order. It depends on no other package of the gateway.
 */
package org.intergrid.gateway.policy;
