/**
 * What a site tells its gateway. {@link org.intergrid.rma.assertions.Provisioner} asserts slots,
 * and {@link org.intergrid.rma.assertions.Confirmations} answers for those that were estimates.
 */
package org.intergrid.rma.assertions;
